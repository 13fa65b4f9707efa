"""The formats as pure functions."""

import ast
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, groupby
from pathlib import Path

import pytest

from tournaments.formats import FORMATS
from tournaments.formats.facts import Entrant, Facts, Match
from tournaments.formats.interface import Plan

ROOT = Path(__file__).parents[2]
ROUND_ROBIN, KNOCKOUT, ARENA = (FORMATS[name] for name in ("round_robin", "knockout", "arena"))


def field(size, **changes):
    """Keys count from 1. `p3={...}` changes the third."""
    return {key: Entrant(lot=key, **changes.get(f"p{key}", {})) for key in range(1, size + 1)}


def played_out(system, size):
    """The lower key always wins, and has the higher rating."""
    facts = Facts(field(size), table_rounds=system.outlook(Plan(), size).table_rounds)
    for seed, key in enumerate(system.seeds(facts, {key: -key for key in facts.entrants}), 1):
        facts.entrants[key] = facts.entrants[key]._replace(seed=seed)
    while not (facts.rounds_paired and system.is_over(facts)):
        number = facts.rounds_paired + 1
        matches = [
            Match(number, board, a, b, "1-0" if b is None or a < b else "0-1", b is not None)
            for board, (a, b) in sorted(system.pairings(facts, "seed").boards.items())
        ]
        facts = replace(facts, matches=[*facts.matches, *matches], rounds_paired=number)
    return facts


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 8, 13, 24, 33])
@pytest.mark.parametrize("name", ["swiss", "round_robin", "knockout"])
def test_the_outlook_is_what_is_then_played(name, size):
    outlook, facts = FORMATS[name].outlook(Plan(), size), played_out(FORMATS[name], size)
    each = Counter(key for match in facts.matches if match.b for key in match.sides)
    assert (facts.rounds_paired, each.total() // 2) == (outlook.rounds, outlook.matches_in_all)
    assert outlook.fewest_matches <= min(each.values()) <= max(each.values())
    assert max(each.values()) <= outlook.most_matches


@pytest.mark.parametrize("size", range(2, 20))
def test_in_a_round_robin_all_meet_once_and_share_first_moves(size):
    matches = [match for match in played_out(ROUND_ROBIN, size).matches if match.b]
    assert sorted(tuple(sorted(m.sides)) for m in matches) == [*combinations(field(size), 2)]
    for key in field(size):
        starts = [match.a == key for match in matches if key in match.sides]
        assert abs(2 * sum(starts) - len(starts)) == (size + 1) % 2
        assert max(len(list(run)) for _starts, run in groupby(starts)) <= 2


def test_sonneborn_berger_parts_level_players():
    results = [(1, 2, "0-1"), (3, 4, "1-0"), (1, 3, "1-0"), (2, 4, "0-1"), (1, 4, "1-0")]
    results += [(2, 3, "draw"), (1, 5, "0-1"), (2, 5, "1-0"), (3, 5, "1-0"), (4, 5, "1-0")]
    matches = [Match(n, 1, *result, True) for n, result in enumerate(results, 1)]
    table = ROUND_ROBIN.table(Facts(field(5), matches, table_rounds=10))
    assert [(row.rank, row.key, row.points, sum(row.own_addends)) for row in table] == [
        (1, 2, 7, 6 + 3.5 + 3),
        (1, 3, 7, 6 + 3.5 + 3),
        (3, 1, 6, 7 + 6),
        (4, 4, 6, 7 + 3),
        (5, 5, 3, 6),
    ]


def test_a_knockouts_top_seeds_have_the_byes_and_its_semi_finalists_play_for_third():
    facts = played_out(KNOCKOUT, 6)
    assert [[m.sides for m in facts.in_round(number)] for number in (1, 2, 3)] == [
        [(1,), (4, 5), (2,), (3, 6)],
        [(1, 4), (2, 3)],
        [(1, 2), (3, 4)],
    ]
    assert [(row.key, row.rank) for row in KNOCKOUT.table(facts)] == [
        *[(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 5)]
    ]


def arena_pairs(entrants, *matches, **facts):
    history = [Match(1, board, *match, True) for board, match in enumerate(matches, 1)]
    boards = ARENA.pairings(Facts(entrants, history, 1, 1, **facts), "seed").boards
    assert list(boards) == [len(history) + 1 + index for index in range(len(boards))]
    return list(boards.values())


def test_an_arena_pairs_neighbours_in_the_table():
    pairs = arena_pairs(field(4), (1, 2, "1-0"), (3, 4, "1-0"))
    assert sorted(map(sorted, pairs)) == [[1, 3], [2, 4]]


def test_last_opponents_wait_for_somebody_else_unless_they_are_alone():
    assert arena_pairs(field(4), (1, 2, "1-0"), (3, 4, "")) == []
    assert arena_pairs(field(2), (1, 2, "1-0")) == [(2, 1)]
    away = field(4, p3={"is_paused": True}, p4={"is_in": False})
    assert arena_pairs(away, (1, 2, "1-0"), (3, 4, "")) == [(2, 1)]


def test_three_in_an_arena_take_turns():
    matches = []
    for _match in range(12):
        [(a, b)] = arena_pairs(field(3), *matches)
        matches.append((a, b, "1-0" if a < b else "0-1"))
    assert Counter(key for match in matches for key in match[:2]) == {1: 8, 2: 8, 3: 8}


def test_one_owners_agents_are_kept_apart_only_where_something_is_at_stake():
    entrants, busy = field(4, p1={"owner": "Ann"}, p2={"owner": "Ann"}), (3, 4, "")
    assert arena_pairs(entrants, busy, has_stakes=True) == []
    assert len(arena_pairs(entrants, busy)) == 1


def test_a_format_imports_no_database_clock_or_other_app():
    allowed = r"tournaments\.(formats|rules)|django\.utils\.translation|django_stubs_ext|rustworkx"
    allowed += "|abc|collections|dataclasses|itertools|random|typing"
    for path in (ROOT / "tournaments/formats").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name)
                assert re.match(allowed, module), f"{path.name} imports {module}"


def test_nothing_outside_the_formats_folder_names_one():
    names = re.compile("|".join(name.replace("_", ".?") for name in FORMATS), re.IGNORECASE)
    folders = ["tournaments", "watch", "fairplay", "gateway", "portal", "matches", "ratings"]
    folders += ["accounts", "gridlock", "templates", "static/tournaments", "static/watch"]
    naming = {
        (str(path.relative_to(ROOT)), line.split()[0])
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js")
        and {"formats", "migrations"}.isdisjoint(path.parts[-2:])
        for line in path.read_text().splitlines()
        if names.search(line.replace("Swiss-Manager", ""))
    }
    # The status that the first release stored, and that the API has always given.
    statuses = "tournaments/models/tournament.py"
    assert naming == {(statuses, "SWISS"), (statuses, "RUNNING")}
