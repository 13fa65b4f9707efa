"""All that the site holds about a player, as one JSON document that is never whole in memory."""

from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.http import StreamingHttpResponse
from django.utils import timezone

from accounts.lifecycle import exporters
from accounts.models import Player
from common.api.json import write_json
from common.web import rate_limits
from portal.account.shapes import ExportedAccount

EXPORTS = rate_limits.Rate(per_second=1 / 600, burst=5)


def export_response(player: Player) -> StreamingHttpResponse:
    rate_limits.limit(f"exports:{player.pk}", EXPORTS)
    export = {
        "exportedAt": timezone.now(),
        **_parts(player),
        "agents": map(_parts, player.agents.all()),
    }
    headers = {
        "Content-Disposition": f'attachment; filename="gridlock-{player.pk}.json"',
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(_pieces(export), content_type="application/json", headers=headers)


def _parts(player: Player) -> dict[str, Any]:
    parts = {key: part for key, export in exporters.items() if (part := export(player)) is not None}
    return {"account": _account(player), **parts}


def _account(player: Player) -> ExportedAccount:
    addresses = EmailAddress.objects.filter(user=player)
    logins = SocialAccount.objects.filter(user=player)
    return {
        **player.as_json(),
        "email": player.email or None,
        "joinedAt": player.date_joined,
        "lastSignedInAt": player.last_login,
        "emailAddresses": [{"email": each.email, "verified": each.verified} for each in addresses],
        "linkedLogins": [{"provider": each.provider, "uid": each.uid} for each in logins],
        "formerNames": list(player.former_names.order_by("until").values_list("name", flat=True)),
        "mergedAccounts": list(player.merged_players.values_list("username", flat=True)),
    }


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, Iterator):
        yield b"["
        for number, item in enumerate(value):
            yield b",\n" if number else b"\n"
            yield from _pieces(item)
        yield b"]"
    elif isinstance(value, dict) and any(isinstance(part, Iterator) for part in value.values()):
        for number, (key, part) in enumerate(value.items()):
            yield (b",\n" if number else b"{") + write_json(key) + b":"
            yield from _pieces(part)
        yield b"}"
    else:
        yield write_json(value)
