"""Requests made up from the OpenAPI document, valid and not, against the tests' own server."""

from contextlib import suppress

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.control import SkipTest
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.server import wait_until

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
CASES_PER_MODE = 4


class World:
    """Real things for requests to name. With made-up ids alone, nearly every reply is a 404."""

    def __init__(self, server):
        self.server = server
        self.person = server.sign_up("Alice")
        self.agent = server.agent(autoJoin=False)

    def headers(self, operation):
        """Callers who are spent by a request get a fresh one."""
        if operation.path.endswith("/rotate-key"):
            caller = self.server.agent(autoJoin=False)
        elif operation.label == "DELETE /api/v1/me":
            caller = self.server.guest()
        elif "{tournamentId}" in operation.path or operation.label == "POST /api/v1/tournaments":
            caller = self.host
        else:
            caller = self.person if "/wallet" in operation.path else self.agent
        names = ("Authorization", "X-Session-Token")
        return {name: caller.headers[name] for name in names if name in caller.headers}

    def hosted_event(self):
        """A fresh one, since a request may start or cancel it, and a host has only a few."""
        self.host = self.server.sign_up("Host")
        plan = {"name": "Club", "game": "laundry", "format": "swiss", "checkIn": True}
        plan["visibility"] = "private"
        event = self.host.post("/tournaments", json=plan).raise_for_status().json()
        for nickname in ("Stoat", "Heron"):
            pupil = self.server.guest()
            body = {"entryCode": event["entryCode"], "nickname": nickname}
            pupil.post("/tournaments/join", json=body).raise_for_status()
        told = self.host.post(f"/tournaments/{event['id']}/announcements", json={"text": "Hello"})
        return {
            "tournamentId": event["id"],
            "playerId": pupil.get("/me").json()["playerId"],
            "announcementId": told.json()["announcements"][0]["announcementId"],
        }

    def ids(self, operation):
        ids = {"agentId": self.agent.registered["agentId"]}
        if "{tournamentId}" in operation.path or operation.label == "POST /api/v1/tournaments":
            ids |= self.hosted_event()
        if "{examId}" in operation.path:
            started = self.agent.post("/exams", json={"game": "laundry", "games": 12}).json()
            ids["examId"] = started.get("error", started)["examId"]
        if "{puzzleId}" in operation.path:
            ids["puzzleId"] = wait_until(
                lambda: self.agent.get("/puzzles/daily").json().get("puzzleId")
            )
        if "{lesson}" in operation.path:
            ids |= {"gameName": "ultimate", "lesson": "claim"}
        if "{challengeId}" in operation.path:
            host = self.agent if operation.method.upper() == "DELETE" else self.person
            body = {"opponents": [] if host is self.agent else [ids["agentId"]]}
            ids["challengeId"] = host.post("/challenges", json=body).json()["challengeId"]
        if "{gameId}" in operation.path or operation.path.endswith("/stream"):
            started = self.agent.post("/sandbox/create", json={"opponent": "self"})
            ids["gameId"] = ids["ids"] = started.json()["gameId"]
            # The stream of a game in play would never end.
            once_over = ("/replay", "/rematch", "/leads", "/review", "/turn", "/try")
            if operation.path.endswith(("/stream", *once_over)):
                self.agent.post(f"/games/{ids['gameId']}/resign")
        return ids


def make_harmless(case):
    """The server must never be given an address to call, and no poll may be held open."""
    if isinstance(case.body, dict):
        case.body.pop("callbackUrl", None)
    else:
        assert "callbackUrl" not in str(case.body)
    if case.query is not None and case.path.endswith("/turns"):
        case.query["wait"] = 0


def cases_for(operation):
    """The document's examples, and then made-up requests: some allowed, and some banned."""
    cases = []
    plan = [(examples, 1) for examples in operation.get_strategies_from_examples()[:1]]
    has_input = operation.body or operation.query or operation.path_parameters
    for mode in GenerationMode if has_input else [GenerationMode.POSITIVE]:
        plan.append((operation.as_strategy(generation_mode=mode), CASES_PER_MODE))
    for strategy, count in plan:

        @settings(max_examples=count, phases=[Phase.generate], suppress_health_check=[*HealthCheck])
        @given(strategy)
        def collect(case):
            cases.append(case)

        with suppress(Unsatisfiable, SkipTest):  # Some routes have no request that is banned.
            collect()
    return cases


def try_out(operation, world, session):
    ids, statuses = world.ids(operation), []
    for number, case in enumerate(cases_for(operation)):
        # The example goes without its optional parameters, so that it is likely to succeed.
        case.query = {k: v for k, v in (case.query or {}).items() if number or k in ids}
        make_harmless(case)
        if number % 4 != 3:
            for given_values in (case.path_parameters or {}, case.query):
                given_values.update({name: ids[name] for name in given_values if name in ids})
        response = case.call(session=session, headers=world.headers(operation), timeout=60)
        # allauth answers a body that isn't JSON with an empty 400, which it labels as HTML.
        if response.content or (response.status_code, case.path[:9]) != (400, "/_allauth"):
            case.validate_response(response, checks=CHECKS)
        statuses.append(response.status_code)
    return statuses


def test_no_request_gets_a_500_or_a_reply_that_the_schema_forbids(server, subtests):
    world, succeeded = World(server), {}
    schema = schemathesis.openapi.from_dict(world.agent.get("/schema").json())
    schema.config.update(base_url=server.url)
    schema.config.generation.update(with_security_parameters=False)
    with requests.Session() as session:
        session.trust_env = False
        for operation in (result.ok() for result in schema.get_all_operations()):
            with subtests.test(operation.label):
                succeeded[operation.label] = min(try_out(operation, world, session)) < 300
    refused = [label for label, has_succeeded in succeeded.items() if not has_succeeded]
    assert len(refused) < 0.3 * len(succeeded), "\n".join(refused)
