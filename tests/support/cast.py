from allauth.account.signals import user_signed_up

from accounts.models import Player
from gateway.agents import register_agent

PASSWORD = "correct-horse-battery"


def sign_up(name):
    """A person, with all that signing up brings."""
    player = Player.objects.create_user(name, f"{name.lower()}@example.com", PASSWORD)
    user_signed_up.send(sender=Player, request=None, user=player)
    return player


def register(name, owner=None, **settings):
    """An agent's player, whose key `api(player)` sends. `settings` are named as in the API."""
    registered = register_agent(name, settings, owner=owner)
    registered.agent.player.api_key = registered.api_key
    return registered.agent.player
