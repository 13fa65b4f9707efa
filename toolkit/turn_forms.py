"""Shorter forms of a turn: its menu grouped, and the whole of it as text."""

import json
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import engine
from engine.values import Json, Move
from toolkit.endings import endings_as_text
from toolkit.shapes import MoveGroup


def grouped_moves(moves: list[Move]) -> dict[str, list[MoveGroup]]:
    """By type. In each group, a move is `move` with the key `choose` set to any one of `from`."""
    by_type: dict[str, list[Move]] = defaultdict(list)
    for move in moves:
        key, value = next(iter(move.items()))
        by_type[value if isinstance(value, str) else key].append(move)
    return {name: _groups(alike) for name, alike in by_type.items()}


def turn_as_text(turn: Mapping[str, Any]) -> str:
    """Names no player: a name is other people's text, and a language model would read it."""
    rules, seat = engine.games[turn["game"]], turn["seat"]
    role = "You are watching." if seat is None else f"You are seat {seat}."
    lines = [f"{rules.title}, game {turn['gameId']}, turn {turn['turnNumber']}. {role}"]
    lines += [
        _standing(turn),
        *endings_as_text(turn.get("endings", ())),
        "",
        rules.text(turn["board"], seat).rstrip(),
    ]
    if turn["recentMoves"]:
        lines += ["", "Recent moves:", *(f"  {line}" for line in turn["recentMoves"])]
    if "validMoves" in turn:
        lines += ["", f'Valid moves. Send one as JSON, with "nonce": {turn["nonce"]}.']
        for groups in grouped_moves(turn["validMoves"]).values():
            lines += [f"  {_group_as_text(group)}" for group in groups]
        if any(move.get("pay") for move in turn["validMoves"]):
            lines += ['A move with "pay" costs its "price" in credits.']
    if next_game := turn["series"]["nextGameId"]:
        lines += ["", f"The series goes on in game {next_game}."]
    elif turn["series"]["bestOf"] > 1 and turn["series"]["over"]:
        lines += ["", _series_verdict(turn["series"])]
    return "\n".join([*lines, "", f"Rules: {turn['rulesUrl']}", ""])


def preview_as_text(game: str, board: Json, seat: int) -> str:
    drawn = engine.games[game].text(board, seat)
    return f"The board as that move would leave it. The move has not been made.\n\n{drawn}"


def _groups(moves: list[Move]) -> list[MoveGroup]:
    def variety(key: str) -> int:
        return len({repr(move[key]) for move in moves})

    shared = [key for key in moves[0] if all(key in move for move in moves)]
    choose = max(shared, key=variety)
    groups: dict[str, MoveGroup] = {}
    for move in moves:
        rest = {key: value for key, value in move.items() if key != choose}
        group = groups.setdefault(repr(rest), {"move": rest, "choose": choose, "from": []})
        group["from"].append(move[choose])
    return list(groups.values())


def _group_as_text(group: MoveGroup) -> str:
    values = [_compact(value) for value in group["from"]]
    if len(values) == 1:
        return _compact({**group["move"], group["choose"]: group["from"][0]})
    template = _compact({**group["move"], group["choose"]: "?"}).replace('"?"', "?")
    return f"{template} where ? is one of {' '.join(values)}"


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _series_verdict(series: Json) -> str:
    if series.get("calledOff"):
        return "The series is called off."
    forfeits = "".join(f" Seat {seat} forfeits it." for seat in series.get("forfeitedBy", ()))
    return f"The series is over.{forfeits} Games won by seat: {series['score']}."


def _standing(turn: Mapping[str, Any]) -> str:
    if result := turn["result"]:
        ranks, seat = result["ranks"], turn["seat"]
        outcome = "" if seat is None else f" You placed {ranks[seat]} of {len(ranks)}."
        if len(set(ranks)) == 1:
            outcome = " Nobody won."
        return f"Game over ({result['reason']}).{outcome} Scores by seat: {result['scores']}."
    if any(ending["seat"] == turn["seat"] for ending in turn.get("endings", ())):
        return "You are out of this game, and the others play on."
    if "validMoves" not in turn:
        awaited = ", ".join(f"seat {seat}" for seat in turn["toMove"])
        return f"Waiting for {awaited}." if turn["seat"] is None else "Waiting for an opponent."
    task = "Buy phase." if turn["event"] == "buy_phase" else "Your turn."
    if turn["actionsRemaining"] > 1:
        task += f" You have {turn['actionsRemaining']} actions left."
    deadline = turn["timeoutAt"]
    if isinstance(deadline, str):
        deadline = datetime.fromisoformat(deadline)
    return f"{task} Move by {deadline:%Y-%m-%dT%H:%M:%SZ}." if deadline else task
