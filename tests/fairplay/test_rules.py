from datetime import UTC, datetime, timedelta
from itertools import count

from benchmarks.collusion import BUSY, simulate, simulate_small_ladder
from fairplay.rules import Played, Who, findings

ME, BOB, CHARLIE = (Who(name, name) for name in ("me", "bob", "charlie"))
NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
_ids = count()


def stranger():
    return Who(*[f"stranger{next(_ids)}"] * 2)


def won(over=None, gain=10, **how):
    over = over or stranger()
    return Played(str(next(_ids)), [over], beat=[over], pool="a game", gain=gain, **how)


def lost(to=None, **how):
    to = to or stranger()
    return Played(str(next(_ids)), [to], lost_to=[to], pool="a game", gain=-10, **how)


def thrown(to=None, **how):
    return lost(to, gave_up_early=True, **how)


def silent(to, minutes_ago):
    end = NOON - timedelta(minutes=minutes_ago)
    return lost(to, silence=(end - timedelta(minutes=2), end))


def found(*newest_first, answered=None, field=100):
    raised = findings(ME, newest_first, answered, lambda: field)
    return [(each.kind, each.player, each.other) for each in raised]


def test_four_early_losses_in_seven_decisive_matches():
    draw = Played("draw", [BOB], is_decisive=False)
    three = [thrown(), thrown(), thrown()]
    assert found(*three, draw, won(), won(), won(), thrown()) == [("thrown", "me", None)]
    assert found(*three, won(), won(), won(), won(), thrown()) == []


def test_a_time_when_it_answered_nobody_is_left_out():
    outage = [thrown(BOB, answered_nobody=True) for _each in range(7)]
    assert found(*outage) == []
    assert found(thrown(), *outage, thrown(), thrown(), thrown()) == [("thrown", "me", None)]


def test_old_evidence_alone_raises_nothing():
    assert found(won(), *(thrown(BOB) for _each in range(4))) == []


def test_four_early_losses_to_one_owner_are_feeding_however_far_apart():
    spread = [[thrown(Who(f"agent{n}", "bob")), lost(), lost(), lost()] for n in range(4)]
    assert found(*(match for group in spread for match in group)) == [("losses", "me", "bob")]


def test_over_half_the_gain_of_ten_matches_from_one_owner_is_feeding():
    def history(from_bob, from_others):
        return [*(won(BOB) for _n in range(from_bob)), *(won() for _n in range(from_others))]

    assert found(*history(6, 4)) == [("gain", "bob", "me")]
    assert found(*history(5, 5)) == found(*history(9, 0)) == []


def test_an_even_rivalry_and_a_lucky_win_are_not_feeding():
    assert found(*[won(BOB, gain=11), lost(BOB)] * 6) == []
    assert found(won(BOB, gain=39), *(won(gain=1) for _each in range(9))) == []


def test_timeouts_are_selective_only_if_others_were_answered_meanwhile():
    def answered_at(minutes_ago):
        at = NOON - timedelta(minutes=minutes_ago)
        return lambda start, end: ["charlie"] if start <= at <= end else []

    thrice = silent(BOB, 0), silent(BOB, 30), silent(BOB, 200)
    assert found(*thrice, answered=answered_at(15)) == [("timeouts", "me", "bob")]
    assert found(*thrice, answered=answered_at(40)) == []
    assert found(*thrice[:2], answered=answered_at(15)) == []
    assert found(silent(BOB, 0), silent(BOB, 90), silent(BOB, 99), answered=answered_at(15)) == []
    assert found(silent(BOB, 0), silent(CHARLIE, 9), *thrice, answered=answered_at(15)) == []
    among_many = *thrice, *(lost(BOB) for _each in range(20))
    assert found(*among_many, answered=answered_at(15)) == []


def test_a_habit_of_giving_up_explains_four_in_seven_but_never_six():
    habit = [match for _each in range(10) for match in (won(), lost(), thrown())]
    four = [thrown() for _each in range(4)]
    assert found(*four, won(), won(), won(), *habit) == []
    assert found(*four, thrown(), thrown(), won(), *habit) == [("thrown", "me", None)]


def test_early_losses_on_a_small_ladder_are_feeding_only_if_they_favour_one():
    def history(to_charlie):
        spell = [thrown(BOB, was_chosen=False), lost(BOB), to_charlie, *[lost(CHARLIE)] * 4]
        return [*spell, lost(BOB)] * 5

    assert found(*history(thrown(CHARLIE))) == []
    assert found(*history(lost(CHARLIE))) == [("losses", "me", "bob")]


def test_gains_that_the_server_paired_are_feeding_only_in_a_crowd_and_against_the_odds():
    def run(expected):
        return [won(BOB, was_chosen=False, expected=expected) for _each in range(12)]

    assert found(*run(0.5)) == [("gain", "bob", "me")]
    assert found(*run(0.5), field=2) == found(*run(0.8)) == []


def test_a_simulated_season_flags_blatant_rings_and_spares_steady_players():
    season = simulate(seed=1, honest=40, hours=16)

    def share(kind):
        flagged = [bool(season.findings_on(each)) for each in season.players if each.kind == kind]
        return sum(flagged) / len(flagged)

    assert share("resigns at once") == share("times out") == 1
    assert share("steady") < 0.1
    assert share(BUSY) < 0.3


def test_simulated_ladders_of_three_spare_their_winners():
    ladders = [simulate_small_ladder(str(seed), 3, hours=12) for seed in range(5)]
    assert not any("gain" in kinds for each in ladders for kinds in each.flagged.values())


def test_challenges_won_against_the_odds_are_feeding_whatever_else_was_gained():
    others = [won() for _each in range(20)]
    assert found(*(won(BOB) for _each in range(9)), *others) == [("gain", "bob", "me")]
    assert found(*(won(BOB, expected=0.8) for _each in range(9)), *others) == []
