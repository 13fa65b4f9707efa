"""Models in a bench. Each worker imports the `openai` package, so there are few of them here."""

from pathlib import Path

import pytest

from tests.support.models import endpoint, first_listed
from toolkit.bench.budget import Budget
from toolkit.bench.standing import Prices, Standing

NO_MOVE = "I would rather not."


def enter(url, name="m", more="input_price = 1000\noutput_price = 10000"):
    """At these prices an answer costs 0.17."""
    Path(f"{name}.toml").write_text(
        f'[[entrants]]\nname = "{name}"\nagent = "model:{name}"\nbase_url = "{url}"\n{more}\n'
    )
    return f"{name}.toml"


def test_a_model_that_never_moves_scores_lowest_and_pays_for_every_try(bench, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-endpoint")
    with endpoint(then=NO_MOVE) as (url, asked):
        done = bench(enter(url), "level-3", "--games", "8", "-j1")

    mute, weak = done.entrants
    assert (done.status, mute["games"], mute["timeouts"], mute["refusals"]) == (0, 8, 24, 72)
    assert mute["rating"] < weak["rating"]
    assert (mute["inputTokens"], mute["outputTokens"]) == (100 * len(asked), 7 * len(asked))
    assert mute["cost"] == pytest.approx(0.17 * len(asked))
    assert {request["key"] for request in asked} == {"Bearer none"}
    assert "Rating against cost" in Path("out/report.html").read_text("utf-8")


def test_an_outage_loses_no_game_holds_up_nobody_and_is_resumed(bench, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-hunter2-hunter2")
    with endpoint(first_listed, *[503] * 15, then=NO_MOVE) as (url, asked):
        entrants = enter(url, more='api_key_env = "MY_KEY"'), "random", "-j1"
        down = bench(*entrants)
        back = bench(*entrants)

    assert (down.status, [entrant["games"] for entrant in down.entrants]) == (1, [0, 2])
    assert (down.entrants[0]["rating"], down.entrants[0]["inputTokens"]) == (None, 100)
    assert (back.status, back.entrants[0]["games"], back.entrants[0]["cost"]) == (0, 2, None)
    assert back.entrants[1] == down.entrants[1]
    assert asked[0]["key"] == "Bearer sk-hunter2-hunter2"
    written = b"".join(path.read_bytes() for path in Path("out").rglob("*") if path.is_file())
    assert "hunter2" not in down.told + written.decode()


def test_the_cap_stops_a_game_in_play_or_before_one_begins_and_spares_the_free(bench):
    with endpoint(then=NO_MOVE) as (url, _asked):
        entrants = enter(url), "random", "--games", "8", "-j1"
        cut = bench(*entrants, "--max-cost", "0.5")
        held = bench(*entrants, "--max-cost", "4.5")

    assert (cut.status, [entrant["games"] for entrant in cut.entrants]) == (0, [0, 8])
    assert cut.entrants[0]["cost"] == pytest.approx(0.51)
    # A game is nine answers, and a third would pass the cap.
    assert (held.entrants[0]["games"], held.entrants[0]["cost"]) == (2, pytest.approx(3.57))
    assert "Stopped for --max-cost" in held.told


def test_a_cap_is_not_taken_on_trust_when_the_cost_is_unknown():
    standing = Standing("m", games=[], ratings={}, is_model=True, usage={"inputTokens": 5})
    assert "cost of m is unknown" in Budget([standing], 10).unpriced(["m"])
    assert Budget([standing], None).unpriced(["m"]) is None
    standing.prices = Prices(1, 1)
    assert Budget([standing], 10).unpriced(["m"]) is None
