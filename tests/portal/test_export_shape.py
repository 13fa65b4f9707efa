import json

import jsonschema_rs
from pydantic import TypeAdapter

from accounts.lifecycle import exporters
from matches.play.moves import resign
from portal.account.export import export_response
from portal.account.shapes import Export, ExportedPlayer
from portal.pages.api_reference import openapi_document
from tests.gridlock.permissions.world import SETTINGS, World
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


def test_no_field_of_an_export_is_left_untyped():
    schemas = json.loads(openapi_document())["components"]["schemas"]
    anything = ({}, {"type": "object", "additionalProperties": True})

    untyped = [
        f"{name}.{key}"
        for name, schema in schemas.items()
        if name.startswith("Export")
        for key, field in schema["properties"].items()
        if field.get("items", field) in anything
    ]

    assert untyped == []


def test_exports_with_one_of_everything_have_just_the_described_keys(
    db, settings, stripe, revenuecat, admob
):
    for name, value in SETTINGS.items():
        setattr(settings, name, value)
    world = World(stripe, revenuecat, admob)
    components = json.loads(openapi_document())["components"]
    schema = {"$ref": "#/components/schemas/Export", "components": components}

    for player in (world.player, world.opponent, world.cheat, world.cast["organiser"]):
        export = export_response(player).getvalue()
        TypeAdapter(Export).validate_json(export, strict=True, extra="forbid")
        jsonschema_rs.validate(schema, json.loads(export), validate_formats=True)
