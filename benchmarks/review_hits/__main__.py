"""How often the review flags a planted error, and how often it calls level 8's move a mistake.

    python -m benchmarks.review_hits --log review-hits.ndjson

It resumes from its log, so use a new one after changing the review, a bot or the rules.
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random
from time import process_time

import engine
from benchmarks.review_hits.planting import KINDS, planted_in
from engine.catalogue import Form
from engine.review.findings import SUSPECT, finding_for
from engine.review.judging import DOUBT, by_search, weighed
from engine.values import Json, Move
from toolkit.duel.fixtures import Schedule
from toolkit.intervals import fixed_interval

OWN = "level-8"
LENGTHS = (1, 2, 3)
MOVES_OF_A_GAME = 5
PLAYED_BY = "level-6"
"""Level 8 moves in a few positions of many quick games, which vary more than one of its own."""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--forms", nargs="+", choices=list(engine.forms), default=list(engine.forms))
    add("--planted", type=int, default=10, help="errors of each kind and length, in each form")
    add("--lengths", type=int, nargs="+", choices=LENGTHS, default=LENGTHS, help="in turns")
    add("--own", type=int, default=100, help="moves of level 8, in each form")
    add("--games", type=int, default=60, help="the most to search for one kind and length")
    add("--proof", type=int, default=8000, help="the most positions for a planting's proofs")
    add("--seed", default="hits")
    add("--log", type=Path, required=True)
    given = parser.parse_args()
    given.log.touch()
    # A run that is killed may leave half a line.
    lines = [line for line in given.log.read_text().splitlines(True) if line.endswith("\n")]
    given.log.write_text("".join(lines))
    rows = [json.loads(line) for line in lines]
    for name in given.forms:
        own = [row for row in rows if row["form"] == name]
        for row in _new_rows(engine.forms[name], own, given):
            own.append(row)
            with given.log.open("a") as log:
                print(json.dumps(row), file=log)
        print(_report(name, own), flush=True)


def _new_rows(form: Form, rows: list[Json], given: Namespace) -> Iterator[Json]:
    """A row is one game's findings. The caller adds each to `rows`."""
    for kind, turns in [(OWN, 0), *product(KINDS, given.lengths)]:
        while True:
            alike = [row for row in rows if (row["kind"], row["turns"]) == (kind, turns)]
            found = sum(len(row["findings"]) for row in alike)
            if found >= (given.planted if turns else given.own) or (
                turns and len(alike) >= given.games
            ):
                break
            seed, began = f"{given.seed} {kind} {turns} {len(alike)}", process_time()
            if turns:
                planted = planted_in(form, seed, kind, turns, given.proof)
                findings = [_judged(*planted)] if planted else []
            else:
                findings = [_judged(*each) for each in _own_moves(form, seed, len(alike))]
            row = {"form": form.name, "kind": kind, "turns": turns, "seed": seed}
            yield row | {"findings": findings, "seconds": round(process_time() - began, 2)}


def _own_moves(form: Form, seed: str, number: int) -> Iterator[tuple[engine.Game, Move]]:
    game = Schedule(form.game, seed, options=form.options).fixture(2 * number + 1).new_game()
    bot, choices = engine.bot(PLAYED_BY, seed), []
    while game.to_move:
        turn = game.turn(game.to_move[0])
        if turn["event"] == "your_turn" and len(turn["validMoves"]) > 1:
            choices.append(game.copy())
        game.play(game.to_move[0], bot(turn))
    for each in Random(seed).sample(choices, min(MOVES_OF_A_GAME, len(choices))):
        yield each, engine.bot(OWN, seed)(each.turn(each.to_move[0]))


def _judged(game: engine.Game, move: Move) -> Json:
    began = process_time()
    finding = finding_for(game, {"seat": game.to_move[0], "move": move}, 1)
    seconds = round(process_time() - began, 3)
    # The review uses the prover too, so what it would find without one is counted apart.
    turn = game.turn(game.to_move[0])
    looks = ((False, SUSPECT), (True, DOUBT)) if finding["label"] else ()
    is_searched = bool(looks) and all(
        by_search(move, weighed(turn, [move], again)).loss >= least for again, least in looks
    )
    alone = "inaccuracy" if is_searched else None
    return {**finding, "bySearch": alone, "turn": game.turn_number, "seconds": seconds}


def _report(name: str, rows: Sequence[Json]) -> str:
    def findings(*kinds: str, lengths: Sequence[int] = (0, *LENGTHS)) -> list[Json]:
        chosen = (row for row in rows if row["kind"] in kinds and row["turns"] in lengths)
        return [finding for row in chosen for finding in row["findings"]]

    any_label, grave = ("inaccuracy", "mistake", "blunder"), ("mistake", "blunder")
    own, planted = findings(OWN), findings(*KINDS)
    lines = {
        "planted, flagged": _rate(planted, any_label),
        "planted, flagged by the search alone": _rate(planted, any_label, "bySearch"),
        "planted, as a mistake or a blunder": _rate(planted, grave),
        **{
            f"  {kind} in {turns}, flagged": _rate(findings(kind, lengths=[turns]), any_label)
            for kind, turns in product(KINDS, LENGTHS)
        },
        "level 8, as a mistake or a blunder": _rate(own, grave),
        "level 8, with any label": _rate(own, any_label),
        "CPU seconds to judge one of level 8's": _mean_seconds(own),
        "CPU seconds to judge a planted one": _mean_seconds(planted),
    }
    return "\n".join([name, *(f"  {what:40}{figure}" for what, figure in lines.items())])


def _rate(findings: Sequence[Json], labels: Sequence[str], key: str = "label") -> str:
    if not findings:
        return "none"
    counts = Counter(float(each[key] in labels) for each in findings)
    low, high = fixed_interval(counts)
    share = counts[1] / len(findings)
    return f"{counts[1]} of {len(findings)}: {share:.0%} ({low:.1%} to {high:.1%})"


def _mean_seconds(findings: Sequence[Json]) -> str:
    seconds = [each["seconds"] for each in findings]
    return (
        f"{sum(seconds) / len(seconds):.2f}, and at most {max(seconds):.2f}" if seconds else "none"
    )


if __name__ == "__main__":
    main()
