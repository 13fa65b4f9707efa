import json
import logging
import os
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.db import OperationalError
from django.test import Client
from redis import RedisError

from gridlock.logs import JsonFormatter
from gridlock.metrics import kind_of
from tests.support.api import refusal
from tests.support.cast import PASSWORD
from tests.support.games import practice
from tests.support.server import MANAGE


def in_production(tmp_path, *arguments, **changes):
    """Its services are sockets that don't exist."""
    env = {
        "PATH": os.environ["PATH"],
        "GRIDLOCK_MODE": "production",
        "GRIDLOCK_DATA_DIR": str(tmp_path / "data"),
        "SECRET_KEY": "0123456789abcdef" * 4,
        "ALLOWED_HOSTS": "gridlock.example",
        "DATABASE_URL": f"postgres:///gridlock?host={tmp_path}",
        "REDIS_URL": f"unix://{tmp_path}/redis.sock",
        **changes,
    }
    return subprocess.run([*MANAGE, *arguments], env=env, capture_output=True, text=True)


def test_production_passes_the_deployment_checks_and_has_no_sign_in_links(tmp_path):
    script = (
        "from django.core.management import call_command; from django.urls import is_valid_path;"
        "call_command('check', deploy=True, fail_level='WARNING');"
        "assert not is_valid_path('/sign-in/a/b')"
    )
    done = in_production(tmp_path, "shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"SECRET_KEY": "short"}, "SECRET_KEY needs"),
        ({"ALLOWED_HOSTS": "*"}, "ALLOWED_HOSTS must name"),
        ({"DATABASE_URL": "sqlite:///gridlock.db"}, "DATABASE_URL must"),
        ({"REDIS_URL": ""}, "needs REDIS_URL"),
        ({"GRIDLOCK_DATABASE_POOL": "many"}, "GRIDLOCK_DATABASE_POOL is a whole number"),
        ({}, "Can't open the database gridlock"),
    ],
)
def test_production_refuses_to_start_in_one_line(tmp_path, changes, sentence):
    done = in_production(tmp_path, "serve", "--port", "0", **changes)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert sentence in line


def test_migrating_a_database_that_is_away_fails_in_one_line(tmp_path):
    done = in_production(tmp_path, "migrate")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "Can't open the database gridlock" in line) == (1, True)


def code_for(secret, periods_ahead=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + periods_ahead))


@pytest.mark.django_db(transaction=True)
def test_staff_reach_the_admin_only_with_a_second_factor(settings, staff):
    settings.GRIDLOCK_STAFF_SECOND_FACTOR = True
    settings.MFA_TOTP_TOLERANCE = 2
    staff.set_password(PASSWORD)
    staff.save()
    EmailAddress.objects.create(user=staff, email=staff.email, verified=True, primary=True)
    first, earlier, credentials = Client(), Client(), {"login": "Admin", "password": PASSWORD}
    first.post("/accounts/login/", credentials)
    earlier.post("/accounts/login/", credentials)

    first.post("/accounts/reauthenticate/", {"password": PASSWORD})
    set_up = first.get("/admin/accounts/player/", follow=True)
    secret = set_up.context["form"].secret
    first.post(set_up.request["PATH_INFO"], {"code": code_for(secret, -1)})
    assert first.get("/admin/").status_code == 200

    asked = earlier.get("/admin/").url
    assert "2fa/reauthenticate" in asked
    answered = earlier.post(asked, {"code": code_for(secret)}, follow=True)
    assert answered.request["PATH_INFO"] == "/admin/"

    second = Client()
    asked = second.post("/accounts/login/", credentials).url
    assert second.get("/admin/").status_code == 302
    second.post(asked, {"code": code_for(secret, 1)})
    assert second.get("/admin/").status_code == 200


def test_metrics_are_off_without_a_token_and_shut_without_the_right_one(client, settings, alice):
    assert client.get("/metrics").status_code == 404
    settings.GRIDLOCK_METRICS_TOKEN = "only-for-tests"
    assert client.get("/metrics", headers={"Authorization": "Bearer é"}).status_code == 401
    practice(alice, game="ultimate").play(0)

    headers = {"Authorization": "Bearer only-for-tests", "Host": "10.0.0.7:8000"}
    lines = client.get("/metrics", headers=headers).text.splitlines()

    assert "gridlock_games_in_play 1.0" in lines
    assert 'gridlock_due_rows{kind="bot_turns"} 1.0' in lines


def test_requests_are_counted_by_a_few_kinds():
    paths = ["/api/v1/games/a/move/", "/api/v1/made-up", "/made-up", "/admin/x", "/"]
    assert [kind_of(path) for path in paths] == ["move", "api", "page", "admin", "page"]


def test_a_database_that_is_away_is_a_503_to_retry(api, client, monkeypatch):
    def away(_game_id):
        raise OperationalError("the server closed the connection")

    monkeypatch.setattr("matches.play.snapshots._seats_with_game", away)
    response = api().get("/games/abc/state")
    assert (refusal(response), response["Retry-After"]) == ((503, "unavailable"), "1")
    assert client.get("/games/abc").status_code == 503
    monkeypatch.undo()


def test_signing_in_while_redis_is_away_is_a_503_to_retry(client, alice, monkeypatch):
    monkeypatch.setattr(
        "allauth.core.internal.ratelimit.cache",
        Mock(**{f"{name}.side_effect": RedisError for name in ("add", "get", "set", "incr")}),
    )
    body = {"username": "Alice", "password": PASSWORD}
    response = client.post("/_allauth/app/v1/auth/login", body, content_type="application/json")
    assert refusal(response) == (503, "unavailable")


def test_a_log_line_is_one_line_of_json_with_no_secret(monkeypatch):
    monkeypatch.setenv("STRIPE_SECRET_KEY", "sk_test_hunter2")
    text = "a\nb postgres://me:hunter2@db/x sk_test_hunter2 /accounts/password/reset/key/hunter2/"
    text += " /wallet/receipts/hunter2 /wallet/orders/hunter2"
    try:
        raise ValueError(f"Bearer hunter2 {text}")
    except ValueError:
        record = logging.LogRecord("x", logging.ERROR, "", 1, text, (), sys.exc_info())

    (line,) = JsonFormatter().format(record).splitlines()

    assert "hunter2" not in line
    assert json.loads(line)["message"].startswith("a\nb postgres://me:[secret]@db/x")
