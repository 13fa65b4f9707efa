import json
import re
from importlib.resources import files
from random import Random

import jsonschema_rs
import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import resolve
from drf_spectacular.drainage import GENERATOR_STATS
from pydantic import TypeAdapter

import engine
from common.api.routes import all_routes
from gridlock.router import STREAMS
from gridlock.urls import urlpatterns
from matches.api import move
from portal.pages.api_reference import openapi_document


@pytest.fixture(scope="module")
def document():
    return json.loads(openapi_document())


def operations(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}", operation


def route_key(method, path):
    """The same whatever a path's parameters are called."""
    return f"{method} {re.sub(r'{[^}]*}', '{}', path)}"


def routed():
    """The method and path of every route that Django serves. A plain view's method is unknown."""
    for view, pattern, *_ in extract_views_from_urlpatterns(urlpatterns):
        path = re.sub(r"<[^>]*>", "{}", simplify_regex(pattern)).rstrip("/")
        if path.startswith(("/api/v1/", "/webhooks/")):
            methods = view.cls().allowed_methods if hasattr(view, "cls") else ["ANY"]
            yield from ((method, path) for method in methods if method not in ("HEAD", "OPTIONS"))


def test_every_route_is_described_and_every_description_has_its_route(document):
    described = {tuple(route_key(*name.split()).split()) for name, _ in operations(document)}
    served = set(routed())
    assert len(served) > 40
    for path in [path for method, path in served if method == "ANY"]:
        plain = {route for route in described if route[1] == path}
        assert plain, f"Describe {path}."
        served = served - {("ANY", path)} | plain
    for pattern in (move.ROUTE, *(pattern for pattern, _handler in STREAMS)):
        streamed = {route for route in described if pattern.fullmatch(route[1].replace("{}", "1"))}
        assert streamed, f"Describe {pattern.pattern}."
        served |= streamed
    served |= {route for route in described if "/_allauth/" in route[1] and resolve(route[1])}
    assert served - described == set(), "Declare these with a Section."
    assert described - served == set(), "These are described, but not served."


def test_the_document_is_valid_openapi_made_without_a_warning(document):
    standard = files("drf_spectacular.validation") / "openapi_3_1_schema.json"
    jsonschema_rs.validate(json.loads(standard.read_text()), document)
    assert not GENERATOR_STATS
    # pydantic tells two types of one name apart by their modules, as `wallet__shapes__Price`.
    assert [name for name in document["components"]["schemas"] if "__" in name] == []


def test_every_body_has_an_example_that_fits_its_shape(document):
    examples, schemas = [], []
    for name, operation in operations(document):
        bodies = [operation.get("requestBody", {}), *operation["responses"].values()]
        for content in (each for body in bodies for each in body.get("content", {}).values()):
            assert content.get("examples"), name
            examples += [example["value"] for example in content["examples"].values()]
            schemas += [content["schema"]] * len(content["examples"])
    each_in_turn = {"prefixItems": schemas, "components": document["components"]}
    jsonschema_rs.validate(each_in_turn, examples, validate_formats=True)


def test_every_operation_has_a_summary_a_success_and_its_refusals(document):
    for name, operation in operations(document):
        statuses = operation["responses"].keys()
        assert operation["summary"], name
        assert any(status.startswith("2") for status in statuses), name
        assert "400" in statuses, name
        for status, reply in operation["responses"].items():
            assert status == "204" or reply.get("content"), name


def test_every_section_has_its_place_in_the_reference(document):
    used = {route.section for route in all_routes().values()}
    assert used == {tag["name"] for tag in document["tags"]}


def test_what_needs_no_key_is_marked_so(document):
    security = {name: operation.get("security") for name, operation in operations(document)}
    assert {} in security["GET /api/v1/games/{gameId}/stream"]
    assert {} in security["GET /api/v1/challenges/{challengeId}"]
    assert security["GET /api/v1/agents/me/turns"] == [{"apiKey": []}, {"sessionToken": []}]


@pytest.mark.parametrize("name", engine.games)
def test_a_games_boards_moves_and_events_have_just_the_keys_of_their_types(document, name):
    game, random = engine.new_game(name, seed="shapes"), Random(1)
    viewers = [*range(game.setup.players), None]
    seen = {"Board": [], "Move": [], "GameEvent": []}
    while not game.result:
        seat = game.to_move[0]
        move = random.choice(game.valid_moves(seat))
        seen["Move"].append(move)
        seen["Board"] += [game.preview(seat, move), game.revealed(), *map(game.view, viewers)]
        game.play(seat, move)
        seen["GameEvent"] += [event for viewer in viewers for event in game.events(viewer)]

    for (component, values), shape in zip(seen.items(), game.rules.shapes[:3], strict=True):
        TypeAdapter(list[shape]).validate_python(values, strict=True, extra="forbid")
        items = {"$ref": f"#/components/schemas/{component}"}
        jsonschema_rs.validate({"items": items, "components": document["components"]}, values)


@pytest.mark.parametrize(
    "sent", [{"cell": "B2"}, {"type": "dictator", "cell": "E5", "sentences": {"1": ["B8"]}}]
)
def test_a_move_may_be_sent_by_name_and_is_never_listed_so(document, sent):
    def fits(schema):
        whole = {**schema, "components": document["components"]}
        return jsonschema_rs.is_valid(whole, sent | {"nonce": 1})

    for route in ("move", "preview"):
        body = document["paths"][f"/api/v1/games/{{gameId}}/{route}"]["post"]["requestBody"]
        assert fits(body["content"]["application/json"]["schema"])
    assert not fits({"$ref": "#/components/schemas/Move"})
