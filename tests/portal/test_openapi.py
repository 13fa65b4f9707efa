import json

import jsonschema_rs
import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from portal.api_reference import openapi_document


@pytest.fixture(scope="module")
def document():
    return json.loads(openapi_document())


def operations(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}", operation


def test_the_document_is_valid_openapi_made_without_a_warning(document):
    validate_schema(document)
    assert not GENERATOR_STATS


def test_every_body_has_an_example_that_fits_its_shape(document):
    for name, operation in operations(document):
        bodies = [operation.get("requestBody", {}), *operation["responses"].values()]
        for content in (each for body in bodies for each in body.get("content", {}).values()):
            assert content.get("examples"), name
            schema = {**content["schema"], "components": document["components"]}
            for example in content["examples"].values():
                jsonschema_rs.validate(schema, example["value"], validate_formats=True)


def test_every_operation_has_a_summary_a_success_and_its_refusals(document):
    for name, operation in operations(document):
        statuses = operation["responses"].keys()
        assert operation["summary"], name
        assert any(status.startswith("2") for status in statuses), name
        assert "400" in statuses, name


def test_what_needs_no_key_is_marked_so(document):
    security = {name: operation.get("security") for name, operation in operations(document)}
    assert {} in security["GET /api/v1/games/{gameId}/stream"]
    assert {} in security["GET /api/v1/challenges/{challengeId}"]
    assert security["GET /api/v1/agents/me/turns"] == [{"apiKey": []}, {"sessionToken": []}]
