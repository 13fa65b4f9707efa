"""A view as numbers, for learners: planes of cells, planes of macros, then each seat's stock."""

from engine.features import marks, seats_from, share
from engine.ultimate.constants import FREE_USES, SENTENCE_TURNS, TIER_NAMES, TIER_OF, TIERS
from engine.values import View

_LOOKS = ("wall", "anchored", "suspect", "bait", "decoy")
_LONGEST_COOLDOWN = max(tier.cooldown for tier in TIERS)


def features(version: int, view: View, seat: int) -> list[float]:
    seats = seats_from(seat, view["players"])
    cells = [cell or {} for cell in view["cells"]]
    relay = view["relay"] or {}
    return [
        *(float(cell.get("seat") == owner) for owner in seats for cell in cells),
        *(float(look in cell) for look in _LOOKS for cell in cells),
        *_macro_planes(view, seats),
        *(number for each in seats for number in _standing(version, view, each)),
        share(relay.get("movesRemaining", 0), len(seats)),
        float(view["variant"] == "classic"),
    ]


def _macro_planes(view: View, seats: list[int]) -> list[float]:
    macros = range(len(view["macros"]))
    relay, nuke = view["relay"] or {}, view["pendingNuke"] or {}
    planes = [float(held == owner) for owner in (*seats, "closed") for held in view["macros"]]
    planes += marks(macros, [relay.get("macro")])
    for macro in macros:
        turns_dead = view["deadZones"].get(str(macro), 0) - view["turn"]
        planes.append(share(turns_dead, len(seats)))
    for seat in seats:
        planes += marks(macros, [nuke["macro"]] if nuke.get("seat") == seat else [])
        planes += marks(macros, view["sentences"].get(str(seat), {}).get("macros", ()))
    return planes


def _standing(version: int, view: View, seat: int) -> list[float]:
    term = SENTENCE_TURNS[version][view["players"]]
    uses = zip(TIER_NAMES, FREE_USES[version][view["players"]], strict=True)
    return [
        *(share(view["uses"][seat][tier], usual) for tier, usual in uses),
        *(share(view["cooldowns"][seat].get(name, 0), _LONGEST_COOLDOWN) for name in TIER_OF),
        share(view["sentences"].get(str(seat), {}).get("turns", 0), term),
        float(view["toMove"] == seat),
        float(seat in view["out"]),
    ]
