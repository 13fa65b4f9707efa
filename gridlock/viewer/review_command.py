"""The command line of `gridlock review`."""

import asyncio
import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import engine
from engine.menus import compact
from engine.review import LABELS, Finding, accuracy_of, findings_in
from engine.values import Json, Move
from gridlock.viewer.playback import Playback
from gridlock.viewer.second_opinion import Opinion, opinions_of
from gridlock.viewer.shelf import Entry, NoReplay, Shelf
from toolkit.duel.contestant import CannotPlay, Contestant
from toolkit.duel.loading import FORMS, contestant_named
from toolkit.extras import MissingExtra
from toolkit.terminal import one_line

TEACHER = engine.LEVELS[-1]
USUAL_WORST = 5
_NOTES = {
    "missed_win": ", and a forced win",
    "allowed_loss": ", and allows a forced loss",
    "delayed_win": ", and turns a quick win into a long one",
    "hastened_loss": ", and loses a lost game sooner",
}


def main(arguments: Sequence[str]) -> None:
    given = _parser().parse_args(arguments)
    if given.worst < 1:
        _fail("--worst is a whole number from 1.")
    try:
        entry = _entry_in(given.FILE.expanduser(), given.game)
        agent = contestant_named(given.agent) if given.agent else None
        report = asyncio.run(_report_on(entry, agent, given))
    except (ValueError, MissingExtra, CannotPlay) as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    print(json.dumps(report) if given.json else _as_text(report, entry))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="gridlock review",
        description=f"Lists a replay's worst moves, and what {TEACHER} plays there.",
        epilog="Example: gridlock review replay.json --agent my_agent.py:choose",
    )
    add = parser.add_argument
    add("FILE", type=Path, help="a replay of a game of two, an export or a folder of them")
    add("--agent", metavar="A", help=f"also ask it at each of those moves: {FORMS}")
    add("--game", type=int, metavar="N", help="which, from 1, if FILE holds several")
    add("--seat", type=int, choices=(0, 1), help="list only this seat's moves")
    add("--worst", type=int, default=USUAL_WORST, metavar="N", help="how many (%(default)s)")
    add("--json", action="store_true", help="print the whole review as JSON")
    return parser


def _entry_in(path: Path, number: int | None) -> Entry:
    shelf = Shelf([path])
    if not (count := len(shelf.entries)):
        _fail(shelf.complaints[0])
    if (number is None and count > 1) or (number is not None and not 1 <= number <= count):
        _fail(f"{path} holds {count:,} game{'s' * (count > 1)}. Give --game 1 to {count}.")
    entry = shelf.entries[(number or 1) - 1]
    if len(entry.names) != 2:
        _fail(f"Only a game of two can be reviewed, and this has {len(entry.names)} seats.")
    return entry


async def _report_on(entry: Entry, agent: Contestant | None, given: Namespace) -> Json:
    try:
        playback = Playback(entry.record, entry.memos)
    except NoReplay as fault:
        raise ValueError(f"{entry.source} is damaged: {fault}") from None
    try:
        if agent:
            # An agent that can't be loaded is better known before the wait.
            await agent.get_ready()
        findings = await _findings_of(playback)
        slips = [each for each in findings if each["label"] and given.seat in (None, each["seat"])]
        worst = sorted(slips, key=lambda each: -each["loss"])[: given.worst]
        asked = await opinions_of(agent, playback, worst) if agent else None
    finally:
        if agent:
            await agent.close()
    history = playback.history("all")
    return {
        "accuracy": [accuracy_of(findings, seat) for seat in (0, 1)],
        "actions": findings,
        "worst": [
            {**each, "words": history[each["number"] - 1], "level8": _taught(playback, each)}
            | ({"agent": asked[index]} if asked else {})
            for index, each in enumerate(worst)
        ],
    }


def _taught(playback: Playback, slip: Finding) -> Move:
    before = playback.position_after(slip["number"] - 1).copy()
    return before.play(slip["seat"], engine.bot(TEACHER)(before.turn(slip["seat"])))


async def _findings_of(playback: Playback) -> list[Finding]:
    findings, is_watched = [], sys.stderr.isatty()
    for finding in findings_in(playback.record.model_dump()):
        findings.append(finding)
        if is_watched:
            print(f"\rMove {len(findings)} of {playback.count}", end="", file=sys.stderr)
        await asyncio.sleep(0)  # Lets Ctrl-C through.
    if is_watched:
        print("\r\033[K", end="", file=sys.stderr)
    return findings


def _as_text(report: Json, entry: Entry) -> str:
    names = [one_line(name) for name in entry.names]
    lines = [f"{entry.title}, {entry.moves} move{'s' * (entry.moves != 1)}"]
    for seat, accuracy in enumerate(report["accuracy"]):
        counts = Counter(each["label"] for each in report["actions"] if each["seat"] == seat)
        slips = ", ".join(f"{label} {counts[label]}" for label in LABELS)
        score = "no scored moves" if accuracy is None else f"accuracy {accuracy:.0%}; {slips}"
        lines.append(f"  seat {seat}, {names[seat]}: {score}")
    for each in report["worst"]:
        lines += [
            "",
            f"Move {each['number']}, by {names[each['seat']]}: {each['label']}."
            f" It gives up {each['loss']:.0%} of winning chances{_NOTES.get(each['note'], '')}.",
            f"  {each['words']}",
            f"  played   {compact(each['move'])}",
            f"  {TEACHER}  {compact(each['level8'])}",
        ]
        if each["best"] != each["level8"]:
            lines.append(f"  best     {compact(each['best'])}")
        if "agent" in each:
            lines.append(f"  agent    {_opinion_in_words(each['agent'], each)}")
    if not report["worst"]:
        lines += ["", "No slips were found."]
    if unlucky := [each for each in report["actions"] if each["badLuck"]]:
        met = ", ".join(f"move {each['number']} ({each['badLuck']})" for each in unlucky)
        lines += ["", f"Bad luck, which counts against nobody: {met}."]
    return "\n".join(lines)


def _opinion_in_words(opinion: Opinion, slip: Finding) -> str:
    if opinion["move"] is None:
        return f"has no move: {one_line(opinion['failure'] or ''):.300}"
    if opinion["move"] == slip["move"]:
        return f"{compact(opinion['move'])} (the same slip)"
    verdict = f"{opinion['label']}, {opinion['loss']:.0%}" if opinion["label"] else "no slip"
    return f"{compact(opinion['move'])} ({verdict})"


def _fail(why: str) -> NoReturn:
    sys.exit(f"gridlock review: {one_line(why):.500}")
