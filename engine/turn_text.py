"""A turn and its rules as plain text, for language models and terminals."""

import json
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from engine.catalogue import rules_of
from engine.menus import BLANK, menu_lines
from engine.rules import Rules
from engine.values import Json

_ENDINGS = {
    "resigned": "Seat {seat} resigned.",
    "out_of_time": "Seat {seat} ran out of time three turns in a row.",
    "no_show": "Seat {seat} never moved, and ran out of time.",
    "abandoned": "Seat {seat} left the game for a week.",
    "left": "Seat {seat} left, and the win was claimed.",
    "never_came": "Seat {seat} never came.",
    "withdrawn": "Seat {seat} was withdrawn.",
    "disqualified": "Seat {seat} was disqualified.",
    "deleted": "Seat {seat}'s account was deleted.",
    "aborted": "Seat {seat} aborted the game.",
    "missed_first_turn": "Seat {seat} missed its first turn.",
    "stopped": "Staff stopped the game.",
    "cancelled": "The tournament was cancelled.",
    "bot_failed": "The house bot failed, so this game is played again.",
    "agreement": "The players agreed a draw.",
    "deserted": "Only house bots were left, so the scores decided.",
    "time_up": "The round's time was up, so the scores decided.",
}


def text(turn: Mapping[str, Any]) -> str:
    """All that a seat needs in order to move, from a server's turn or from `Game.turn`.

    It names no player: a name is other people's text, and a language model would read it.
    """
    rules = _rules_of(turn)
    sections = (
        _heading(rules, turn),
        [rules.text(turn["board"], turn["seat"]).rstrip()],
        _recent_moves(rules, turn),
        _memo(turn),
        _valid_moves(rules, turn),
        _series(turn),
        _rules_address(rules, turn),
    )
    return "\n\n".join(block for section in sections if (block := "\n".join(section))) + "\n"


def plain_rules(turn: Mapping[str, Any]) -> str:
    """The rules of this turn's version and variant, and of no other."""
    rules = _rules_of(turn)
    return rules.plain_rules(rules.variant_of(turn["board"]))


def _rules_of(turn: Mapping[str, Any]) -> Rules[Any]:
    return rules_of(turn["game"], turn.get("rulesVersion"))


def _heading(rules: Rules[Any], turn: Mapping[str, Any]) -> Iterator[str]:
    game = f", game {turn['gameId']}" if "gameId" in turn else ""
    role = "You are watching." if turn["seat"] is None else f"You are seat {turn['seat']}."
    yield f"{rules.title}{game}, turn {turn['turnNumber']}. {role}"
    yield _standing(turn)
    yield from _attendance(turn)
    endings = (_ending(each, "bankSeconds" in turn) for each in turn.get("endings", ()))
    yield from dict.fromkeys(filter(None, endings))
    yield from _draw_offer(turn)
    if error := turn.get("error"):
        yield f"Your last reply was refused ({error['code']}): {error['message']}"


def _ending(ending: Mapping[str, Any], has_banks: bool) -> str:
    match ending:
        case {"cause": "out_of_time"} if has_banks:
            return f"Seat {ending['seat']} ran out of time."
        case {"cause": "stopped", "by": None}:
            return "The exam stopped, so this game doesn't count."
        case {"type": "cut_off"}:
            return "The round's time was up, so no other game is played."
    return _ENDINGS.get(ending["cause"], "").format(**ending)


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
        task += f" You have {turn['actionsRemaining']} actions left. Send one at a time."
    if deadline := turn.get("timeoutAt"):
        task += f" Move by {_moment(deadline)}."
    if clocks := turn.get("clocks"):
        gain = f", and gains {turn['incrementSeconds']} a turn" if turn["incrementSeconds"] else ""
        task += f" Your bank has {int(clocks[turn['seat']])} seconds{gain}."
        task += " It must last the whole game: if it runs out, you forfeit."
    return task


def _moment(deadline: object) -> str:
    """It is in UTC, as a datetime on the server and as ISO text everywhere else."""
    return f"{str(deadline)[:10]}T{str(deadline)[11:19]}Z"


def _attendance(turn: Mapping[str, Any]) -> Iterator[str]:
    for seat in turn.get("waitingFor", ()):
        yield f"No clock runs until seat {seat} has come."
    for seat in turn["gone"] if turn.get("canClaim") else ():
        yield f"Seat {seat} has gone. To have it forfeit, POST /games/{turn['gameId']}/claim."


def _draw_offer(turn: Mapping[str, Any]) -> Iterator[str]:
    """It doesn't say how to accept: a model that can only send moves might try, and be refused."""
    if (offered_by := turn.get("drawOfferedBy")) is None:
        return
    if turn["seat"] is None:
        yield f"Seat {offered_by} offers a draw."
    elif turn["seat"] == offered_by:
        yield "Your offer of a draw stands until your opponent answers or moves."
    else:
        yield f"Seat {offered_by} offers a draw. Any move of yours declines it."


def _recent_moves(rules: Rules[Any], turn: Mapping[str, Any]) -> Iterator[str]:
    if turn["recentMoves"]:
        yield "Recent moves:"
        yield from (f"  {rules.history_as_text(line)}" for line in turn["recentMoves"])


def _memo(turn: Mapping[str, Any]) -> Iterator[str]:
    # Quoted on one line, so that it can't pass for another part of the turn.
    if memo := turn.get("memo"):
        yield f"Your memo: {json.dumps(memo, ensure_ascii=False)}"


def _valid_moves(rules: Rules[Any], turn: Mapping[str, Any]) -> Iterator[str]:
    if "validMoves" not in turn:
        return
    if not isinstance(turn["validMoves"], list):
        raise ValueError("The text is made from a turn whose validMoves is a list, not groups.")
    nonce = "" if turn.get("nonce") is None else f', with "nonce": {turn["nonce"]}'
    menu = rules.menu(turn["board"], turn["validMoves"])
    yield f"Valid moves. Send one as JSON{nonce}."
    yield from (f"  {line}" for line in menu_lines(menu))
    if any(len(line.cells) > 1 for line in menu):
        yield f"Put one cell in place of {BLANK}, inside its quotes."


def _series(turn: Mapping[str, Any]) -> Iterator[str]:
    if exam_id := turn.get("examId"):
        yield f"This game is part of exam {exam_id}."
    if not (series := turn.get("series")):
        return
    if deadline := series.get("endsAt"):
        ends = _moment(deadline)
        yield f"The round ends at {ends}. If the game is still on, the higher score wins it."
    is_forfeited = any(each["type"] == "forfeit" for each in turn.get("endings", ()))
    if series["nextGameId"]:
        yield f"The series goes on in game {series['nextGameId']}."
    elif series["over"] and (series["bestOf"] > 1 or is_forfeited):
        yield _series_verdict(series)


def _series_verdict(series: Json) -> str:
    if series.get("calledOff"):
        return "The series is called off."
    forfeits = "".join(f" Seat {seat} forfeits it." for seat in series.get("forfeitedBy", ()))
    return f"The series is over.{forfeits} Games won by seat: {series['score']}."


def _rules_address(rules: Rules[Any], turn: Mapping[str, Any]) -> Iterator[str]:
    """A server offers the plain rules beside the page. Offline there is `plain_rules`."""
    if turn.get("rulesUrl", "").startswith("http"):
        query = urlencode({"version": rules.version, **rules.variant_of(turn["board"])})
        yield f"Rules: {turn['rulesUrl'].rpartition('.md')[0]}.txt?{query}"
