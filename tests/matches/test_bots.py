from datetime import timedelta

import pytest
from celery import current_app
from django.db.models import F
from django.utils import timezone

import engine
from accounts.models import Player
from accounts.players import house_bot
from common.web.rate_limits import Rate
from matches import limits, tasks
from matches.bots import claims, shares, spare_time, turns
from matches.models import Game, Seat, Series
from matches.play.clocks import record_timeout
from matches.play.moves import resign
from matches.setup.series import start_series
from matches.setup.terms import Entrant, Proposal, agree_terms
from tests.support.cast import register
from tests.support.games import do_due_work, practice
from tests.support.races import locked_elsewhere


@pytest.fixture
def game(alice):
    game = practice(alice)
    game.play(0, {"type": "bait", "cell": 40})
    return game


@pytest.fixture
def bot_seat(game):
    return Seat.objects.filter(game=game.id, number=1)


@pytest.mark.parametrize("name", engine.games)
def test_a_bot_plays_a_whole_game_through_the_same_door(alice, name):
    game = practice(alice, game=name)
    while not game.row.is_over:
        game.play(0) if "validMoves" in game.turn(0) else do_due_work()
    assert game.row.actions.filter(seat=1, kind="move").count() > 3


def test_a_bot_is_given_its_own_view_and_nothing_more(game, monkeypatch):
    given = []
    monkeypatch.setattr(turns, "think", lambda _, turn: given.append(turn) or turn["validMoves"][0])
    do_due_work()
    assert given[0]["board"]["cells"][40] == {"seat": 0, "suspect": True}
    assert game.row.state["seed"] not in str(given)


def test_a_claimed_turn_is_left_alone_until_its_lease_runs_out(game, bot_seat):
    bot_seat.update(bot_due_at=timezone.now() + timedelta(seconds=5))
    turns.take_bot_turn(bot_seat.get().pk)
    assert game.row.action_count == 1

    bot_seat.update(bot_due_at=timezone.now())
    for _nudge in range(2):
        turns.take_bot_turn(bot_seat.get().pk)
    assert game.row.action_count == 2


def test_a_game_that_ends_while_a_bot_thinks_leaves_no_work_behind(game, alice, monkeypatch):
    monkeypatch.setattr(turns, "think", lambda _, turn: resign(alice, game.id) and {})
    do_due_work()
    assert not Seat.objects.filter(bot_due_at__isnull=False).exists()


@pytest.mark.parametrize(
    ("thinking", "logged"),
    [(lambda *_: 1 / 0, "ZeroDivisionError"), (lambda *_: {"type": "fly"}, "broke the rules")],
)
def test_a_bot_that_fails_still_moves_and_its_game_says_so(
    game, monkeypatch, caplog, thinking, logged
):
    assert not game.row.bot_failed
    monkeypatch.setattr(turns, "think", thinking)
    do_due_work()
    assert (game.row.action_count, game.row.bot_failed) == (2, True)
    assert logged in caplog.text


def test_bots_keep_the_pace_among_themselves(rate_limits, monkeypatch):
    monkeypatch.setattr(limits, "PRACTICE_MOVES", Rate(per_second=1 / 60, burst=1))
    terms = agree_terms(Proposal("ultimate"), Series.Kind.PRACTICE)
    game = start_series([Entrant(house_bot(name)) for name in ("random", "level-1")], **terms).game
    for _turn in range(3):
        do_due_work()
    game.refresh_from_db()
    assert game.action_count == 2
    assert game.seats.get(number=0).bot_due_at > timezone.now() + timedelta(seconds=50)


def test_a_bot_never_makes_a_player_wait_for_its_pace(game, rate_limits, monkeypatch):
    monkeypatch.setattr(limits, "PRACTICE_MOVES", Rate(per_second=1 / 60, burst=1))
    do_due_work()
    game.play(0)
    do_due_work()
    assert game.row.action_count == 4


def test_a_late_level_has_no_clock_to_lose_on(alice):
    game = practice(alice, "level-3", turn_seconds=5)
    game.play(0)
    assert game.row.deadline is None
    assert not record_timeout(game.id, timezone.now() + timedelta(hours=1))
    do_due_work()
    assert (game.row.action_count, game.row.bot_failed) == (2, False)


def test_a_level_gets_another_name_where_its_own_was_stored_already(db):
    Player.objects.filter(bot_level="level-3").delete()
    squatter = Player.objects.create_user("level 3")
    assert (house_bot("level-3").name, house_bot("level-2").name) == ("Level3Bot", "Level 2")
    assert Player.objects.named("Level 3").get() == squatter


def test_bots_think_on_a_queue_that_no_clock_shares(settings):
    def queue_of(task):
        return current_app.amqp.router.route({}, task)["queue"].name

    assert queue_of("matches.tasks.move_for_bot") == "bots"
    for sweep in ("sweep", "sweep-tournaments"):
        assert queue_of(settings.CELERY_BEAT_SCHEDULE[sweep]["task"]) == "celery"


def awaiting_a_bot(player, games=1):
    started = [practice(player) for _game in range(games)]
    for game in started:
        game.play(0)
    return started


def moved(games):
    return [game.row.action_count - 1 for game in games]


def test_a_player_with_many_games_has_no_more_of_the_bots_than_one_with_few(guest, alice):
    many, few = awaiting_a_bot(guest, 4), awaiting_a_bot(alice, 2)

    for _turn in range(2):
        assert shares.take_fairest_turn()

    assert (moved(many), moved(few)) == ([1, 0, 0, 0], [1, 0])
    while shares.take_fairest_turn():
        pass
    assert moved(many + few) == [1] * 6


def test_one_player_takes_one_worker_and_leaves_the_next_for_others(guest, alice, monkeypatch):
    many, few, meanwhile = awaiting_a_bot(guest, 3), awaiting_a_bot(alice), []

    def think_at_length(_level, turn):
        monkeypatch.undo()
        meanwhile.extend(shares.take_fairest_turn() for _worker in range(2))
        return turn["validMoves"][0]

    monkeypatch.setattr(turns, "think", think_at_length)
    shares.take_fairest_turn()

    assert (meanwhile, moved(many), moved(few)) == ([True, False], [1, 0, 0], [1])


def test_people_go_before_agents_but_not_for_ever(alice):
    agents = [register(name) for name in ("First", "Second")]
    Player.objects.filter(pk__in=[agent.pk for agent in agents]).update(owner=alice)
    for player in (*agents, alice):
        awaiting_a_bot(player)

    def order():
        return [turn.share for turn in shares.next_turns()]

    Seat.objects.exclude(bot_due_at=None).update(bot_due_at=timezone.now())
    assert order() == [f"person:{alice.pk}", f"agent:{alice.pk}"]
    long_due = Seat.objects.filter(game__seats__player=agents[0], number=1)
    long_due.update(bot_due_at=timezone.now() - timedelta(minutes=1))
    assert order() == [f"agent:{alice.pk}", f"person:{alice.pk}"]


@pytest.fixture
def two_processes(monkeypatch):
    monkeypatch.setattr(claims, "_exam_processes", [])
    monkeypatch.setattr(spare_time, "jobs", {})
    claims.start_worker(2)


def sitting_an_exam(name):
    (game,) = awaiting_a_bot(register(name))
    Series.objects.filter(games=game.id).update(kind=Series.Kind.EXAM)
    return game


def test_exams_go_after_people_and_agents(alice):
    sitting_an_exam("Candidate")
    awaiting_a_bot(register("Practising"))
    awaiting_a_bot(alice)
    assert [turn.standing for turn in shares.next_turns()] == ["person", "agent", "exam"]


def test_an_exams_game_is_aborted_when_its_bot_fails(db, monkeypatch):
    game = sitting_an_exam("Candidate")
    monkeypatch.setattr(turns, "think", lambda *_: 1 / 0)
    do_due_work()
    assert (game.row.status, game.row.action_count) == ("aborted", 1)
    assert [ending["cause"] for ending in game.row.endings] == ["bot_failed"]
    assert not Seat.objects.filter(bot_due_at__isnull=False).exists()


def test_exams_leave_a_process_to_a_person(alice, two_processes, monkeypatch):
    exams, meanwhile = [sitting_an_exam(name) for name in ("First", "Second")], []
    theirs = practice(alice)

    def think_at_length(_level, turn):
        if not meanwhile:
            meanwhile.append(shares.take_fairest_turn())
            theirs.play(0)
            meanwhile.append(shares.take_fairest_turn())
        return turn["validMoves"][0]

    monkeypatch.setattr(turns, "think", think_at_length)
    shares.take_fairest_turn()
    assert (meanwhile, moved([*exams, theirs])) == ([False, True], [1, 0, 1])


def test_background_steps_wait_for_every_live_turn(game, two_processes):
    done = []

    def job(name):
        return lambda: name not in done and not done.append(name)

    spare_time.register("mining", job("mining"), is_awaited=False)
    spare_time.register("review", job("review"), is_awaited=True)
    tasks.move_for_bot()
    assert (game.row.action_count, done) == (2, [])
    for _nudge in range(3):
        tasks.move_for_bot()
    assert done == ["review", "mining"]


def test_mining_goes_on_beside_an_exam(two_processes):
    spare_time.register("mining", lambda: True, is_awaited=False)
    with claims.claim_exam_process():
        assert spare_time.take_step()


@pytest.mark.parametrize("first", ["review", "mining"])
def test_two_kinds_of_background_work_never_fill_both_processes(two_processes, first):
    meanwhile = []

    def job(name):
        def step():
            if meanwhile:
                return name != first
            if name == first:
                meanwhile.append("begun")
                meanwhile.append(spare_time.take_step())
            return name == first

        return step

    spare_time.register("mining", job("mining"), is_awaited=False)
    spare_time.register("review", job("review"), is_awaited=True)
    assert spare_time.take_step()
    assert meanwhile == ["begun", False]


def test_endless_reviews_leave_some_steps_to_mining(two_processes):
    done = []
    spare_time.register("mining", lambda: not done.append("mining"), is_awaited=False)
    spare_time.register("review", lambda: not done.append("review"), is_awaited=True)
    for _step in range(10):
        spare_time.take_step()
    assert (done.count("review"), done.count("mining")) == (8, 2)


def test_a_job_that_fails_rests_and_holds_up_no_other(two_processes, caplog):
    spare_time.register("broken", lambda: 1 / 0, is_awaited=True)
    spare_time.register("mining", lambda: True, is_awaited=False)
    assert spare_time.take_step()
    assert spare_time.take_step()
    assert caplog.text.count("A step of broken failed") == 1


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_bot_leaves_a_locked_game_for_later_and_its_worker_to_others(game, bot_seat):
    with locked_elsewhere(Game.objects.all()):
        turns.take_bot_turn(bot_seat.get().pk)
    assert game.row.action_count == 1

    bot_seat.update(bot_due_at=F("bot_due_at") - turns.LOCKED_REST)
    turns.take_bot_turn(bot_seat.get().pk)
    assert game.row.action_count == 2
