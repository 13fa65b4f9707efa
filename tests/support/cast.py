from allauth.account.signals import user_signed_up

from accounts.models import Player

PASSWORD = "correct-horse-battery"


def sign_up(name):
    """A person, with all that signing up brings."""
    player = Player.objects.create_user(name, f"{name.lower()}@example.com", PASSWORD)
    user_signed_up.send(sender=Player, request=None, user=player)
    return player
