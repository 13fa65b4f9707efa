"""Every chapter of every game's guided first game, played by the engine."""

import pytest

import engine
from engine import teaching
from engine.lesson import LEARNER

CHAPTERS = {
    f"{name}-{lesson.slug}": (name, lesson)
    for name, rules in engine.games.items()
    for lesson in rules.lessons()
}
every_chapter = pytest.mark.parametrize(("name", "lesson"), CHAPTERS.values(), ids=CHAPTERS)


def test_every_game_has_chapters_each_with_its_own_address():
    counts = [len(rules.lessons()) for rules in engine.games.values()]
    assert all(counts)
    assert len(CHAPTERS) == sum(counts)


@every_chapter
def test_its_answers_solve_it_and_each_task_can_be_failed(name, lesson):
    position = teaching.opening(name, lesson)
    for task in lesson.tasks:
        before = position.dump()
        verdicts = (teaching.judge(task, position, move) for move in position.valid_moves(LEARNER))
        assert not all(verdict.is_right for verdict in verdicts), task.goal
        verdict = teaching.judge(task, position, task.answer)
        assert (verdict.is_right, verdict.words) == (True, task.praise)
        assert position.dump() == before
        position = verdict.attempt.positions[-1]


def positions_after_right_moves(task, position):
    for move in (task.answer, *position.valid_moves(LEARNER)):
        if not task.means or task.means.includes(move):
            try:
                verdict = teaching.judge(task, position, move)
            except engine.IllegalMove:
                continue
            if verdict.is_right:
                yield verdict.attempt.positions[-1]


@every_chapter
def test_no_right_move_leads_to_a_dead_end(name, lesson):
    positions = [teaching.opening(name, lesson)]
    for task in lesson.tasks[:-1]:
        following = [list(positions_after_right_moves(task, position)) for position in positions]
        assert all(following), task.goal
        positions = [position for each in following for position in each]
    for position in positions:
        answer = teaching.answer_to(lesson.tasks[-1], position)
        assert teaching.judge(lesson.tasks[-1], position, answer).is_right


@pytest.mark.parametrize("name", engine.games)
def test_the_last_chapter_ends_in_a_win(name):
    lesson = engine.games[name].lessons()[-1]
    (task,) = lesson.tasks
    assert teaching.attempt(task, teaching.opening(name, lesson), task.answer).is_won
