"""What each registered game must bring with it."""

import re
from xml.etree import ElementTree

import pytest

import engine
from engine.catalogue import EVERY_VERSION
from tests.engine.contract import playthrough
from tests.engine.contract.runs import JUNK, RUNS

every_game = pytest.mark.parametrize("name", list(engine.games))
every_version = pytest.mark.parametrize(
    "rules", EVERY_VERSION, ids=lambda rules: f"{rules.name}-{rules.version}"
)


@every_version
def test_the_rules_page_shows_exactly_the_illustrations(rules):
    query = "" if rules is engine.games[rules.name] else rf"\?version={rules.version}"
    shown = re.findall(rf"!\[[^\]]+\]\({rules.name}/([^)]+)\.svg{query}\)", rules.rules_text())
    illustrations = rules.illustrations()
    assert shown
    assert set(shown) == set(illustrations)
    for view in illustrations.values():
        assert ElementTree.fromstring(rules.picture(view)).tag.endswith("svg")


@every_game
def test_every_choice_in_the_lobby_can_be_played(name):
    played = [run.options for run in RUNS if run.name == name]
    for option in engine.games[name].options:
        values = {repr(options[option.name]) for options in played if option.name in options}
        # One choice may be the default, which every other run plays.
        assert len(values) >= len(option.choices) - 1


@every_game
def test_a_first_game_can_start(name):
    assert engine.new_game(name, **engine.games[name].first_game_options).to_move


@every_game
def test_an_unknown_option_is_refused_by_name(name):
    with pytest.raises(ValueError, match="nonsense"):
        engine.new_game(name, nonsense=1)


@every_game
def test_junk_for_an_option_is_refused_by_name_or_gives_a_playable_game(name):
    for option in engine.games[name].options:
        refusals = []
        for junk in JUNK:
            try:
                game = engine.new_game(name, **{option.name: junk})
            except ValueError as error:
                refusals.append(str(error))
            else:
                assert game.valid_moves(game.to_move[0])
        assert refusals
        assert all(option.name in refusal for refusal in refusals)


@every_game
def test_a_damaged_dump_is_a_value_error(name):
    dumped = engine.new_game(name).dump()
    for damage in ({"format": 99}, {"game": "chess"}, {"state": {}}, {"state": None}):
        with pytest.raises(ValueError, match=r"format|game"):
            engine.load(dumped | damage)


@every_version
def test_the_recorded_playthrough_still_plays_the_same(rules):
    path = playthrough.path_of(rules)
    advice = f"If that is meant, record it: python -m {playthrough.__name__} {rules.name}"
    assert path.exists(), f"There is no playthrough. {advice}"
    assert playthrough.record(rules) == path.read_text(encoding="utf-8"), f"It changed. {advice}"
