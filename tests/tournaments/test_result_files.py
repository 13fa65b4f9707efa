"""Files of results as organisers and their chess programs keep them, through the command."""

import json

import pytest
from django.core.management import CommandError, call_command

HEADER = "round,a,b,result"
TWO_ROUNDS = ["1,Ann,Bob,1-0", "1,Cy,Eve,0-1", "1,Dee,,", "2,Dee,Ann,draw", "2,Bob,Cy,1-0"]
THIRD_ROUND = ["3,Ann,Cy,1-0", "3,Bob,Dee,0-1"]


@pytest.fixture
def standings(tmp_path, capsys):
    """Gives the table, and leaves the warnings in `standings.warnings`."""

    def run(rows, *options, header=HEADER, saved_as="utf-8", newline="\n"):
        (file := tmp_path / "results.csv").write_bytes(
            newline.join([header, *rows]).encode(saved_as)
        )
        call_command("standings", file, "--json", *options)
        printed = capsys.readouterr()
        run.warnings = printed.err
        return {row.pop("name"): row for row in json.loads(printed.out)}

    return run


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "encoding"), [("Dvořák", "windows-1250"), ("Иван", "cp1251"), ("Zoë", "cp1252")]
)
def test_an_encoding_is_given_and_never_guessed(standings, name, encoding, newline):
    rows = ["1,Ann,Bob,0-1", f"2,{name},Ann,1-0"]
    with pytest.raises(CommandError, match=r"Line 3: .*UTF-8.*--encoding"):
        standings(rows, saved_as=encoding, newline=newline)
    assert name in standings(rows, "--encoding", encoding, saved_as=encoding, newline=newline)


def test_a_byte_order_mark_outweighs_the_encoding_given(standings):
    for marked in ("utf-8-sig", "utf-16"):
        assert "Иван" in standings(["1,Иван,,"], "--encoding", "cp1250", saved_as=marked)


def test_utf_16_with_no_mark_must_be_named(standings):
    with pytest.raises(CommandError, match=r"Line 1: .*--encoding"):
        standings(TWO_ROUNDS, saved_as="utf-16-le")
    named = standings(TWO_ROUNDS, "--encoding", "utf-16le", saved_as="utf-16-le")
    assert named == standings(TWO_ROUNDS)


def test_a_name_too_long_to_be_one_is_refused_before_any_work_on_it(standings):
    with pytest.raises(CommandError, match="Line 2: a cell has over 200 characters"):
        standings(["1,Ann,a" + "\u0301\u0316" * 150 + ",1-0"])


def test_an_unknown_encoding_is_refused(standings):
    with pytest.raises(CommandError, match="“klingon” is no encoding"):
        standings(TWO_ROUNDS, "--encoding", "klingon")


@pytest.mark.parametrize(
    ("plain", "spellings"),
    [
        (
            "Eve,,1-0",
            "Eve,BYE,1-0 Eve,(bye), Eve,*Bye*,1 Eve,-,+ Eve,—,+/- Eve,n/a,bye Eve,spielfrei,+:- "
            "Eve,0000,F Eve,-1,1F-0F BYE,Eve,0-1 Bye,Eve, ,Eve,0-1 Eve,full-point-bye, "
            "Eve,BYE2,1-0",
        ),
        (
            "Eve,,draw",
            "Eve,BYE,½ Eve,bye,0.5 Eve,half-point-bye, Eve,½-bye, Eve,,H BYE,Eve,1/2-1/2",
        ),
        ("Eve,,0-0", "Eve,not-paired, Eve,BYE,0 Eve,-2, Eve,withdrawn, Eve,,Z BYE,Eve,1-0"),
        ("Eve,Fay,1-0", "Eve,Fay,1:0 Eve,Fay,1.0-0.0 Fay,Eve,0–1"),
        ("Eve,Fay,draw", "Eve,Fay,1/2 Eve,Fay,½ Eve,Fay,.5-.5 Eve,Fay,=-= Eve,Fay,0.5:0.5"),
        (
            "Eve,Fay,+/-",
            "Eve,Fay,+- Eve,Fay,+-- Eve,Fay,+:- Eve,Fay,1F-0F Eve,Fay,1-0F Eve,Fay,1-0(forfeit) "
            "Eve,Fay,X-F Fay,Eve,--+ Fay,Eve,0-1ff Fay,Eve,F-X",
        ),
        ("Eve,Fay,-/-", "Eve,Fay,0F-0F Eve,Fay,--- Eve,Fay,-:- Eve,Fay,F-F"),
    ],
)
def test_byes_and_results_are_read_however_they_are_written(standings, plain, spellings):
    def with_row(row):
        return standings([*TWO_ROUNDS, *THIRD_ROUND, f"3,{row}"])

    expected = with_row(plain)
    for row in spellings.split():
        assert with_row(row) == expected, row


@pytest.mark.parametrize("result", ["1", "0", "½-0", "1-1", "2-1", "bye"])
def test_a_result_that_could_mean_two_things_is_refused(standings, result):
    with pytest.raises(CommandError, match="Line 2: the result is"):
        standings([f"1,Ann,Bob,{result}"])


def test_a_word_for_a_bye_that_could_be_a_name_is_a_name_if_it_ever_comes_first(standings):
    assert list(standings(["1,Ann,Free,1-0"])) == ["Ann"]
    assert "Line 2: “Free” is read as no opponent" in standings.warnings
    assert set(standings(["1,1,0,1-0", "2,0,2,1-0"])) == {"0", "1", "2"}
    assert not standings.warnings


def test_a_chess_programs_header_and_boards_are_read(standings):
    boards = [f"{row[0]}.{board}{row[1:]}" for board, row in enumerate(TWO_ROUNDS, 8)]
    assert standings(boards, header="Round,White,Black,Result") == standings(TWO_ROUNDS)
    extra = [f"{row},Zed" for row in TWO_ROUNDS]
    assert standings(extra, header=f"{HEADER},white") == standings(TWO_ROUNDS)


def test_a_leavers_last_rounds_count_the_same_listed_or_left_out(standings):
    rows = [*TWO_ROUNDS, *THIRD_ROUND]
    assert standings([*rows, "2,Eve,,0-0", "3,Eve,,0-0", "4,Eve,,0-0"]) == standings(rows)


@pytest.mark.parametrize(
    ("name", "slip"),
    [("Ann", "Anne"), ("Maria", "Mraia"), ("Dvořák", "Dvorak"), ("Ann Lee", '"Lee, Ann"')],
)
def test_two_names_that_may_be_one_player_are_both_named_in_a_warning(standings, name, slip):
    standings([f"1,{name},Bob,1-0", f"2,Bob,{name},1-0", f"3,{slip},Bob,1-0"])
    slip = slip.strip('"')
    assert f"Line 4: “{slip}” may be “{name}”, of line 2" in standings.warnings


def test_like_names_in_one_round_or_with_other_numbers_are_two_players(standings):
    standings(["1,Ann,Anne,1-0", "1,Bot1,Cy,1-0", "2,Bot2,Cy,1-0"])
    assert not standings.warnings
