import csv
import io
import json
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command

from common.errors import Refusal
from tests.support.server import ROOT
from toolkit.spreadsheets import as_csv
from tournaments.sheets.reading import read_rows
from tournaments.sheets.results import rank_file

OUTSIDE = ROOT.parent / "shared" / "data" / "tournaments"
SAMPLE = """round,a,b,result
1,Zoë,Bob,1-0
1,Charlie,Alice,½-½
1,Player5,,1-0
2,Player5,Zoë,0-1
2,Bob,Charlie,draw
2,Alice,,
"""


def ranked(*rows):
    return dict(rank_file("\n".join(["round,a,b,result", *rows]).encode()).table)


def figures(content):
    return [(name, row.figures) for name, row in rank_file(content).table]


@pytest.mark.parametrize("name", ["fide_exercise_16", "world_rapid_110"])
def test_the_tiebreaks_of_fides_checker_come_out_exactly(name):
    if not OUTSIDE.exists():
        pytest.skip("needs ../shared/data")
    event, rows = json.loads((OUTSIDE / f"{name}.json").read_text()), []
    for number, each in enumerate(event["rounds"], 1):
        for match in each["matches"]:
            result = {"1-0": "+/-"}[match["result"]] if match.get("forfeit") else match["result"]
            rows.append(f"{number},{match['a']},{match['b']},{result}")
        rows += [f"{number},{player},,1-0" for player in each["byes"]]
        rows += [f"{number},{player},,draw" for player in each["half_byes"]]
    found = {
        player: (row.points, row.strength_of_schedule, round(float(row.opponents_buchholz), 2))
        for player, row in ranked(*rows).items()
    }
    assert found == {
        player: (row["points"], row["sos"], row["opponents_buchholz"])
        for player, row in event["computed_3_1_0"]["players"].items()
    }


def test_head_to_head_decides_between_two_who_are_level_on_points_and_schedule():
    rows = ["1,A,B,0-1", "1,C,D,1-0", "2,A,C,1-0", "2,B,D,1-0", "3,A,D,1-0", "3,B,C,0-1"]
    table = ranked(*rows, "4,A,X,1-0", "4,B,Y,1-0", "4,C,D,0-1")
    assert list(table)[:2] == ["B", "A"]
    assert [(table[name].head_to_head, table[name].by_lot) for name in "BA"] == [
        (3, False),
        (0, False),
    ]


def test_there_is_no_mini_table_unless_all_who_are_tied_have_met():
    table = ranked("1,A,B,draw", "1,C,D,draw")
    assert [(row.head_to_head, row.by_lot) for row in table.values()] == [(None, True)] * 4


def test_a_circle_of_three_goes_to_the_next_tiebreak_whatever_the_order_of_rows():
    circle = ["1,A,B,1-0", "2,B,C,1-0", "3,C,A,1-0"]
    # X, Y and Z all end on 3 points, having faced schedules of different strength.
    rest = ["1,C,Z,1-0", "2,A,X,1-0", "3,B,Y,1-0", "1,X,P,1-0", "2,Y,Q,1-0", "3,Z,R,1-0"]
    rest += ["3,X,S,0-1", "1,Y,T,0-1", "2,Z,U,0-1", "1,S,U,1-0", "2,S,T,draw", "3,T,U,draw"]
    for order in permutations(circle):
        table = ranked(*order, *rest)
        tied = {name: row for name, row in table.items() if name in "ABC"}
        assert {(r.points, r.strength_of_schedule, r.head_to_head) for r in tied.values()} == {
            (6, 15, 3)
        }
        assert list(tied) == ["A", "B", "C"]
        assert not any(row.by_lot for row in tied.values())


def test_the_lot_does_not_depend_on_the_order_of_rows():
    rows = ["1,A,B,draw", "1,C,D,draw", "1,E,F,draw"]
    assert len({tuple(ranked(*order)) for order in permutations(rows)}) == 1


def test_a_round_that_is_paired_but_unplayed_moves_nothing():
    paired = SAMPLE + "3,Zoë,Alice,\n3,Bob,Player5,\n3,Charlie,,\n"
    assert figures(paired.encode()) == figures(SAMPLE.encode())


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace(",", ";").replace("\n", "\r\n").encode(),
        SAMPLE.replace(",", "\t").replace("\n", "\r").encode(),
        SAMPLE.replace(",", " | ").encode(),
        f"sep=,\nClub night, round by round\n\n{SAMPLE},,,\n\n".encode(),
        SAMPLE.replace("round,a,b,result", '"Round", "A","B", RESULT ,note').encode(),
        SAMPLE.replace("2,Bob", "2.0,  bob").replace("0-1", "0 – 1").encode(),
        f"```csv\n{SAMPLE}```".replace("2,Bob", "2E+00,Bob.").encode(),
        SAMPLE.replace("2,Player5,Zoë", "2,Player5,Zoe\u0308").encode(),
    ],
)
def test_a_file_is_read_however_it_was_saved(content):
    assert figures(content) == figures(SAMPLE.encode())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3,Bob,Alice,Jan-00", "Line 8: the result is “Jan-00”"),
        ("x,Bob,Alice,1-0", "Line 8: the round is “x”"),
        ("2,Bob,Player6,1-0", "Line 8: Bob is already in round 2, on line 6"),
        ("3,Bob,BOB,1-0", "Line 8: BOB is already in round 3"),
        ("3,,Bob,1-0", "Line 8: column a has no name"),
        ("3,Bob,Jr,Alice,1-0", "Line 8: it has more cells"),
        ('3,"Bob,Alice,1-0\n3,Zoë,Charlie,1-0', "Line 8: a quote is opened"),
    ],
)
def test_a_fault_is_named_with_its_line(line, words):
    with pytest.raises(Refusal, match=words):
        rank_file((SAMPLE + line).encode())


def test_the_command_prints_a_table_or_json_or_a_reason(tmp_path, capsys):
    (file := tmp_path / "results.csv").write_text(SAMPLE, encoding="utf-8")
    call_command("standings", file, "--json")
    assert json.loads(capsys.readouterr().out)[0] == {
        "rank": 1,
        "name": "Zoë",
        "points": 6,
        "strengthOfSchedule": 4,
        "opponentsBuchholz": 8,
    }
    call_command("standings", file)
    assert capsys.readouterr().out.splitlines()[1].split() == ["1", "6", "4", "8.00", "Zoë"]
    file.write_bytes(b"PK\x03\x04")
    with pytest.raises(CommandError, match="workbook"):
        call_command("standings", file)
    with pytest.raises(CommandError, match="Can't read"):
        call_command("standings", tmp_path / "missing.csv")


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "007", "1E3"])
def test_an_exported_name_stays_text_and_reads_back(name):
    sheet = as_csv([["name", "points"], [name, -3]])
    assert list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))[1] == [f"'{name}", "-3"]
    assert read_rows(sheet, {"name": ()})[0].cells == {"name": name}
