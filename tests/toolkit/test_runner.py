from collections import Counter

import pytest

from toolkit.duel.contestant import BotContestant
from toolkit.duel.fixtures import Schedule
from toolkit.duel.runner import run
from toolkit.duel.tally import Tally

LAUNDRY = Schedule("laundry", "s", options={"target": 60})


class Counted(BotContestant):
    games = 0

    def begin(self, seed):
        super().begin(seed)
        self.games += 1


def moves_of(games):
    return [[action["move"] for action in played.replay["actions"]] for played in games]


def test_any_number_of_cores_gives_the_same_games_in_the_same_order():
    bots = {"A": BotContestant("random"), "B": BotContestant("random")}
    alone, together = (moves_of(run(LAUNDRY.fixtures(8), bots, jobs=jobs)) for jobs in (1, 2))
    assert alone == together


def test_a_run_resumes_from_its_log_even_after_a_torn_line(tmp_path):
    log, bots = tmp_path / "log", {"A": Counted("random"), "B": BotContestant("random")}
    first = moves_of(run(LAUNDRY.fixtures(3), bots, jobs=1, log=log))
    log.write_bytes(log.read_bytes()[:-20])
    for _again in range(2):
        assert moves_of(run(LAUNDRY.fixtures(4), bots, jobs=1, log=log))[:3] == first
        assert bots["A"].games == 3 + 2
    bots["B"] = BotContestant("random", nodes=5)
    list(run(LAUNDRY.fixtures(1), bots, jobs=1, log=log))
    assert bots["A"].games == 6


def test_a_file_that_is_no_log_is_left_alone(tmp_path):
    (notes := tmp_path / "notes").write_text("Dear diary")
    with pytest.raises(ValueError, match="not a log"):
        next(run([], {}, log=notes))
    assert notes.read_text() == "Dear diary"


def test_maps_and_commanders_come_in_turn_and_every_combination_once():
    options = [fixture.options for fixture in Schedule("tactics", "s").fixtures(128)]
    assert options[::2] == options[1::2]
    deals = [(each["map"], *each["commanders"]) for each in options[::2]]
    assert [len(set(column)) for column in zip(*deals[:4], strict=True)] == [4, 4, 4]
    assert len(set(deals)) == 64


@pytest.mark.parametrize("players", [3, 4])
def test_with_more_seats_a_round_gives_each_side_every_seat(players):
    sides = ["A", *"B" * (players - 1)]
    fixtures = list(Schedule("ultimate", "s", sides).fixtures(2 * players))
    assert [fixture.sides.index("A") for fixture in fixtures] == [*range(players)] * 2
    assert [*Counter(fixture.seed for fixture in fixtures).values()] == [players, players]


def test_three_seats_are_played_and_tallied_by_rounds():
    walls = list(range(18 * 15))  # One row of macros is left, so that the games are short.
    schedule = Schedule("ultimate", "s", ["A", "B", "B"], {"walls": walls})
    tally, bots = Tally(schedule), {"A": BotContestant("random"), "B": BotContestant("random")}
    for played in run(schedule.fixtures(3), bots, jobs=1):
        tally.add(played)
    assert (tally.evidence.rounds, sorted(tally.by_seat)) == (1, ["0", "1", "2"])
