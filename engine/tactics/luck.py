"""What a move ran into that its seat could not see."""

from collections.abc import Sequence

from engine.values import Json, View


def bad_luck(before: View, seat: int, events: Sequence[Json]) -> str | None:
    by_type = {event["type"]: event for event in reversed(events) if event.get("seat") == 1 - seat}
    if "explosion" in by_type:
        return "mine"
    seen = {piece["pos"] for piece in before["enemyPieces"]}
    if "hit" not in by_type or by_type["hit"]["square"] in seen:
        return None
    # To kill a phantom by chance is good luck, unless it stood in the way of a planned blow.
    was_in_the_way = events[0].get("aimed") in seen
    return "phantom" if was_in_the_way or "death" not in by_type else None
