from pydantic import TypeAdapter

from accounts.lifecycle import exporters
from matches.play.moves import resign
from portal.account.export import export_response
from portal.account.shapes import Export, ExportedPlayer
from tests.support.cast import register
from tests.support.games import CLASSIC, practice


def test_every_part_of_an_export_is_described():
    assert ExportedPlayer.__annotations__.keys() == {"account", *exporters}


def test_an_export_is_as_described(alice):
    register("Owned", owner=alice)
    practice(alice, "self", options=CLASSIC)
    resign(alice, practice(alice, "self", options=CLASSIC).id)

    export = TypeAdapter(Export).validate_json(export_response(alice).getvalue(), strict=True)

    assert [{"replay", "turn"} & game.keys() for game in export["games"]] == [{"turn"}, {"replay"}]
    assert export["agents"][0]["agent"]["name"] == "Owned"
