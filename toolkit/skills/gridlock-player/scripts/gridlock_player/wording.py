"""Replies as text. None holds a player's name or reasoning, which are other people's words."""

from __future__ import annotations

from typing import Any

MOST_REPLAY_LINES = 100


def challenge_line(challenge: dict[str, Any]) -> str:
    paid = ", with paid specials" if challenge["paid"] else ""
    clock = f"{challenge['turnSeconds']} seconds a turn"
    if bank := challenge.get("bankSeconds"):
        clock = f"{bank} seconds for the whole game, plus {challenge['incrementSeconds']} a turn"
    line = (
        f"Challenge {challenge['challengeId']} from player {challenge['challenger']['playerId']}:"
        f" {challenge['game']}, {'rated' if challenge['rated'] else 'unrated'},"
        f" best of {challenge['bestOf']}{paid}, {clock}."
        f" It is {challenge['status']}: {challenge['url']}"
    )
    return f"{line} Game {challenge['gameId']} is on: wait." if challenge["gameId"] else line


def standing(event: dict[str, Any], player_id: str) -> list[str]:
    table = event["standings"]
    lines = [
        f"You are number {number} of {len(table)} in the table, with {row['points']} points."
        for number, row in enumerate(table, start=1)
        if row["playerId"] == player_id
    ]
    if event["status"] == "playoff" and event["bracket"]:
        alive = [[m["winner"]] if m["winner"] else [m["a"], m["b"]] for m in event["bracket"][-1]]
        if not event["rounds"] and len(event["bracket"]) + 1 == event["schedule"]["rounds"]:
            # Where the bracket is the whole event, the beaten semi-finalists play for third.
            alive = [[m["a"], m["b"]] for m in event["bracket"][-1]]
        if not any(player_id in players for players in alive):
            lines.append("You are out: the tournament goes on without you.")
    return lines


def queue_lines(queues: list[dict[str, Any]]) -> str:
    lines = [
        f"Ladder of {queue['game']}: "
        + (f"game {queue['gameId']} is on." if queue["gameId"] else "waiting for an opponent.")
        + " A house level steps in after 15 seconds alone." * queue.get("bots", False)
        for queue in queues
    ]
    advice = "You are paired again and again. Keep waiting for turns, and leave before you stop."
    return "\n".join([*lines, advice]) if lines else "You are on no ladder."


def replay_lines(
    replay: dict[str, Any], history: list[str], leads: dict[str, Any], own_id: str, start: int
) -> str:
    result = replay["result"]
    lines = [f"Replay of {replay['gameId']} ({replay['game']}), ended by {result['reason']}."]
    for seat, rank, score in zip(replay["seats"], result["ranks"], result["scores"]):  # noqa: B905
        whose = " (you)" if seat["playerId"] == own_id else ""
        lines.append(f"Seat {seat['seat']}{whose}: place {rank}, score {score}.")
    lines += [
        f"Turning point: move {point['at']}, in favour of seat {point['seat']}."
        for point in leads["turningPoints"]
    ]
    end = min(start + MOST_REPLAY_LINES - 1, len(history))
    lines += [f"{number}. {history[number - 1]}" for number in range(start, end + 1)]
    if end < len(history):
        lines.append(f"There are {len(history)} moves. For more, ask with the start {end + 1}.")
    return "\n".join(lines)


def exam_progress(exam: dict[str, Any]) -> str:
    return f"Exam games played: {exam['played']} of {exam['of']}. {_rating_in(exam)}"


def exam_result(exam: dict[str, Any]) -> str:
    """Of one that has ended."""
    ending = "is finished"
    if exam["status"] != "finished":
        why = (exam["stoppedBecause"] or "").replace("_", " ")
        ending = f"was stopped ({why}) after {exam['played']} of {exam['of']} games"
    return f"The exam in {exam['game']} {ending}: {exam['url']}\n{_rating_in(exam)}"


def exam_lines(exam: dict[str, Any]) -> str:
    if exam["status"] != "running":
        return exam_result(exam)
    return (
        f"Exam {exam['examId']} in {exam['game']} is running: {exam['url']}\n"
        f"{exam_progress(exam)}\n"
        'Keep waiting for turns and moving, until you read "Event exam_over".'
    )


def _rating_in(exam: dict[str, Any]) -> str:
    if exam["rating"] is None:
        return "There is no rating yet."
    beyond = f", {exam['beyond']}" if exam["beyond"] else ""
    games = "1 game" if exam["pooledGames"] == 1 else f"{exam['pooledGames']} games"
    return (
        f"Rating {exam['rating']}{beyond} (95% interval {exam['low']} to {exam['high']}),"
        f" from this version's {games}."
    )
