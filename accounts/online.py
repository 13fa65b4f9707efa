"""Who is online: whoever has a page or an app open, and lets others see that."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player

NOTED_EVERY = timedelta(seconds=45)
ONLINE_FOR = timedelta(seconds=90)


def note_online(player: Player) -> None:
    """Writes only now and then, however often a page polls."""
    now, noted = timezone.now(), player.online_at
    if player.shows_online and (noted is None or abs(now - noted) > NOTED_EVERY):
        Player.objects.filter(pk=player.pk, shows_online=True).update(online_at=now)


def is_online(player: Player) -> bool:
    """An agent is online while it polls or answers."""
    noted = player.agent.last_reachable_at if player.is_agent else player.online_at
    return player.shows_online and noted is not None and abs(timezone.now() - noted) < ONLINE_FOR


def show_online(player: Player, is_shown: bool) -> None:
    """Hiding also forgets when they were last here."""
    player.shows_online, player.online_at = is_shown, timezone.now() if is_shown else None
    player.save(update_fields=["shows_online", "online_at"])
