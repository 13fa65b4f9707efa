import json

import pytest

from toolkit.commentary import Commentary, commentary_in, total_usage


def test_what_is_too_long_is_cut():
    said = commentary_in({"reasoning": "r" * 9000, "memo": "🐈" * 2001})
    assert said == Commentary("r" * 8000, "🐈" * 2000)


@pytest.mark.parametrize("wrong", [None, 7, True, ["a"], {"a": 1}])
def test_what_is_of_the_wrong_type_is_dropped(wrong):
    assert commentary_in({"reasoning": wrong, "memo": wrong, "usage": wrong}) == Commentary()


def test_text_loses_only_what_a_database_or_a_terminal_would_choke_on():
    sent = json.loads(r'{"reasoning": "a\u0000\ud800\u001b\n\t<b>é", "memo": ""}')
    assert commentary_in(sent) == Commentary("a\n\t<b>é", "")


@pytest.mark.parametrize("wrong", [-1, True, "3", float("nan"), float("inf"), 10**400, None])
def test_a_bad_figure_is_dropped_and_the_others_are_kept(wrong):
    usage = {"inputTokens": wrong, "outputTokens": 4.0, "cost": wrong, "other": 1}
    assert json.dumps(commentary_in({"usage": usage}).usage) == '{"outputTokens": 4}'


def test_usage_adds_up():
    usages = [{"inputTokens": 2}, None, {"inputTokens": 3, "cost": 0.5}]
    assert total_usage(usages) == {"inputTokens": 5, "cost": 0.5}
    assert total_usage([None]) is None
