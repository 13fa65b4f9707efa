"""Each special is taught in a position where it does what no ordinary move can."""

from dataclasses import replace

import pytest

import engine
from engine import teaching
from engine.lesson import LEARNER, OPPONENT
from engine.ultimate.constants import TIER_OF
from engine.ultimate.notation import short_move

LESSONS = {lesson.slug: lesson for lesson in engine.games["ultimate"].lessons()}


def set_up(slug):
    return LESSONS[slug].tasks[0], teaching.opening("ultimate", LESSONS[slug])


def ordinary(position, seat):
    moves = [move for move in position.valid_moves(seat) if move["type"] == "standard"]
    assert moves
    return moves


@pytest.mark.parametrize("special", TIER_OF)
def test_the_special_reaches_a_goal_that_no_ordinary_move_does(special):
    task, position = set_up(special)
    assert task.answer["type"] == special
    assert task.reached(teaching.attempt(task, position, task.answer))
    for move in ordinary(position, LEARNER):
        assert not task.reached(teaching.attempt(task, position, move)), move


def test_no_ordinary_move_wins_the_last_chapter():
    task, position = set_up("ending")
    for move in ordinary(position, LEARNER):
        assert not teaching.attempt(task, position, move).is_won


# A bait alone needs its opponent's help.
@pytest.mark.parametrize("special", ["anchor", "placement", "dictator", "nuke", "emp", "gravity"])
def test_the_special_works_whatever_cell_the_opponent_answers_on(special):
    task, position = set_up(special)
    played = teaching.attempt(task, position, task.answer).positions[0]
    for answer in ordinary(played, OPPONENT):
        defied = replace(task, reply=lambda _position, answer=answer: [answer])
        assert task.reached(teaching.attempt(defied, position, task.answer)), answer


@pytest.mark.parametrize(
    ("slug", "event"), [("bait", "snap_back"), ("nuke", "detonation"), ("anchor", "gravity")]
)
def test_the_reply_shows_what_the_praise_tells_of(slug, event):
    task, position = set_up(slug)
    _played, replied = teaching.attempt(task, position, task.answer).positions
    assert event in [each["type"] for each in replied.events(LEARNER)]


@pytest.mark.parametrize(
    ("slug", "move", "words"),
    [
        ("anchor", "A1", "E5 was left open"),
        ("anchor", "E5", "Ring overwrote your marker"),
        ("anchor", "overwrite:D4", "That works too"),
        ("placement", "placement:C1", "just where it wanted to go"),
        ("emp", "F6", "a nuke empties even a claimed macro"),
        ("line", "I1", "worth only 1 point"),
    ],
)
def test_a_wrong_move_is_told_what_was_wrong_with_it(slug, move, words):
    verdict = teaching.judge(*set_up(slug), short_move(move))
    assert not verdict.is_right
    assert words in verdict.words


def test_a_later_answer_follows_from_how_the_first_task_was_solved():
    first, second = LESSONS["dictator"].tasks
    verdict = teaching.judge(first, set_up("dictator")[1], short_move("dictator:H7:B8"))
    assert teaching.answer_to(second, verdict.attempt.positions[-1]) == short_move("H9")
