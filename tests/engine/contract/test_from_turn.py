import json
import pickle
from random import Random

import pytest

import engine
from engine.catalogue import EVERY_VERSION

OPTIONS = {
    "tactics": [
        {"map": "rift", "commanders": ["economist", "tactician"], "earlier": [[["mine"]], []]},
        {"map": "highlands", "commanders": ["aggressive", "defensive"], "gold": [15, 12]},
        {"map": "fortress"},
    ],
    "ultimate": [
        {"variant": "classic"},
        {"paid": True, "walls": [4, 40]},
        {"players": 3},
        {"players": 4},
    ],
    "laundry": [{"target": 60}],
}


def sent(game, seat):
    return json.loads(json.dumps(game.turn(seat), sort_keys=True))


def act_at_random(game, chance):
    seat = chance.choice(game.to_move)
    if chance.random() < 0.05:
        game.skip(seat)
    else:
        game.play(seat, chance.choice(game.valid_moves(seat)))


@pytest.mark.parametrize(
    ("rules", "options"),
    [(rules, each) for rules in EVERY_VERSION for each in [{}, *OPTIONS.get(rules.name, ())]],
    ids=lambda value: getattr(value, "name", None),
)
def test_it_gives_every_seat_its_own_turn_back_from_the_start_to_the_end(rules, options):
    chance = Random(str(options))
    game = engine.new_game(rules.name, seed="s", rules_version=rules.version, **options)
    players = game.setup.players
    for count in range(500):
        for seat in range(players):
            turn = sent(game, seat)
            guess = engine.from_turn(turn, count)
            assert sent(guess, seat) == turn
        if not game.to_move:
            break
        act_at_random(guess, chance)
        if count > (90 if players == 2 else 8):
            game.resign(game.to_move[0])
        else:
            act_at_random(game, chance)
    assert game.result


@pytest.mark.parametrize("name", engine.games)
def test_a_guess_is_decided_by_its_seed_and_survives_pickling(name):
    game, chance = engine.new_game(name, seed="secret"), Random(1)
    for _action in range(6):
        act_at_random(game, chance)
    turn = sent(game, 0)
    guess = engine.from_turn(turn, 1)
    assert guess.dump() == engine.from_turn(turn, 1).dump() != engine.from_turn(turn, 2).dump()
    twin = pickle.loads(pickle.dumps(guess))
    for each in (guess, twin):
        chance = Random(2)
        while each.to_move:
            act_at_random(each, chance)
    assert twin.dump() == guess.dump()


def test_exactly_one_of_a_baits_suspects_is_guessed_to_be_the_trap():
    game = engine.new_game("ultimate", seed="s")
    game.play(0, {"type": "bait", "cell": 40})
    for later in range(2):
        traps = set()
        for seed in range(20):
            cells = engine.from_turn(game.turn(1), seed).revealed()["cells"]
            (trap,) = (cell for cell, piece in enumerate(cells) if piece and piece.get("bait"))
            traps.add(trap)
        assert len(traps) == 3
        game.play(1 - later, {"type": "standard", "cell": cells.index(None)})


def test_an_enemy_that_was_seen_to_overclock_is_guessed_to_have_bought_and_spent_a_charge():
    game = engine.new_game("tactics")
    for seat, move in [(0, {"buy": ["overclock"]}), (1, {"buy": []}), (0, {"action": "overclock"})]:
        game.play(seat, move)
    for seed in range(20):
        enemy = engine.from_turn(game.turn(1), seed).view(0)
        assert enemy["inventory"]["overclock"] < enemy["yourPurchases"].count("overclock")


def test_what_is_no_seats_turn_is_refused_in_a_sentence():
    game = engine.new_game("tactics")
    turn = game.turn(0)
    for wrong in (None, {}, game.turn(None), turn | {"board": {}}, turn | {"rulesVersion": 99}):
        with pytest.raises(ValueError, match=r"turn|version"):
            engine.from_turn(wrong)
