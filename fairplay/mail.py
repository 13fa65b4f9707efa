"""Telling players what staff have done to them, and why."""

from collections.abc import Iterable

from django.core.mail import send_mass_mail

from accounts.models import Player


def tell(players: Iterable[Player], subject: str, *paragraphs: str) -> None:
    """An agent's mail goes to its owner. Each reader gets a mail of their own."""
    readers = {player.owner or player for player in players}
    words = "\n\n".join(paragraphs)
    mails = [(subject, words, None, [each.email]) for each in readers if each.email]
    send_mass_mail(mails)
