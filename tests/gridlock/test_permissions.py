"""Every route, page and admin action, as each kind of caller, against the table of who may."""

import gc
import re
from copy import copy
from urllib.parse import urlsplit

import pytest
from django.contrib.admin import AdminSite
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import mail
from django.db import connection, transaction

from accounts.models import Player
from tests.gridlock.permissions.routes import every_route, route_of
from tests.gridlock.permissions.rows import ANYONE, RIVAL, SUPERUSER
from tests.gridlock.permissions.table import ROWS, WHO_MAY_SEE
from tests.gridlock.permissions.visiting import Visitor
from tests.gridlock.permissions.world import SETTINGS, World

WRITE = re.compile(r'(?:^\s*|AS \()(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "?(\w+)')
SIGN_IN_PAGES = ("/accounts/login/", "/admin/login/")


def test_every_route_has_a_row():
    assert sorted(every_route() - set(map(route_of, ROWS))) == []


@pytest.mark.usefixtures("thrift")
def test_only_those_who_may_get_through(world):
    visitor, changes = Visitor(world), Changes(world.stripe)
    faults = []
    for row in ROWS:
        for role in sorted(callers_for(row)):
            start = transaction.savepoint()
            with connection.execute_wrapper(changes.note_write):
                changes.start()
                reply = visitor.ask(row, role)
            changed = changes.found()
            transaction.savepoint_rollback(start)
            transaction.savepoint_commit(start)
            faults += [
                f"{row.request} as {role}: {fault} ({reply.status} {reply.location})"
                for fault in faults_in(reply, changed, row, role, world)
            ]
    assert not faults, "\n".join(faults)


@pytest.fixture
def world(db, settings, stripe, revenuecat, admob):
    for name, value in SETTINGS.items():
        setattr(settings, name, value)
    return World(stripe, revenuecat, admob)


@pytest.fixture
def thrift(world, monkeypatch):
    """Leaves out what 6,000 requests would each do alike. Every guard still runs."""
    monkeypatch.setattr("common.web.error_pages.render_to_string", lambda *_page: "")
    monkeypatch.setattr("wallet.templatetags.wallet_tags.balance_of", lambda _player: 0)
    monkeypatch.setattr(AdminSite, "enable_nav_sidebar", False)
    sessions = Session.objects.in_bulk()
    read_session = SessionStore._get_session_from_db
    monkeypatch.setattr(
        SessionStore,
        "_get_session_from_db",
        lambda store: sessions.get(store.session_key) or read_session(store),
    )
    people = Player.objects.in_bulk()
    for person in world.cast.values():
        people[person.pk].get_all_permissions()
    monkeypatch.setattr(ModelBackend, "get_user", lambda _backend, pk: copy(people[pk]))
    gc.freeze()
    yield
    gc.unfreeze()


def callers_for(row):
    """A second organiser, and a superuser, are asked only where they could show something new."""
    callers = ANYONE if "tournament" in row.address else ANYONE - RIVAL
    return callers - RIVAL - SUPERUSER if row.who_may == ANYONE else callers


def faults_in(reply, changed, row, role, world):
    if reply.status == 500:
        yield "the server failed"
    elif role in row.who_may:
        if not got_through(reply, changed, row, world):
            yield "was kept out"
    elif changed:
        yield f"changed {', '.join(changed)}"
    elif got_through(reply, changed, row, world) or not (row.quietly or is_refusal(reply)):
        yield "was let in"
    for secret, who_may in WHO_MAY_SEE.items():
        if role not in who_may and world[secret].encode() in reply.body:
            yield f"was shown {secret}"


def got_through(reply, changed, row, world):
    if row.shows:
        shown = urlsplit(reply.location)._replace(query="").geturl().encode() + reply.body
        return row.shows.format_map(world).encode() in shown and not is_refusal(reply)
    if row.gives or row.method == "GET":
        return reply.status == (row.gives or 200)
    return bool(changed) and reply.status < 400 and not is_refusal(reply)


def is_refusal(reply):
    is_sent_away = reply.complains or urlsplit(reply.location).path in SIGN_IN_PAGES
    return reply.status in (401, 403, 404) or (reply.status == 302 and is_sent_away)


class Changes:
    """What a request leaves behind: in tables, bar its session; in mail; and at Stripe."""

    def __init__(self, stripe):
        self.stripe = stripe
        tables = set(connection.introspection.table_names()) - {"django_session"}
        self.before = {table: self._rows_of(table) for table in tables}

    def start(self):
        self.written, self.outside = set(), self._outside()

    def note_write(self, execute, sql, *rest):
        self.written.update(WRITE.findall(sql))
        return execute(sql, *rest)

    def found(self):
        tables = sorted(self.written & self.before.keys())
        changed = [table for table in tables if self._rows_of(table) != self.before[table]]
        return changed + [
            name for name, size in self._outside().items() if size != self.outside[name]
        ]

    def _outside(self):
        return {"mail": len(mail.outbox), "Stripe": len(self.stripe.objects)}

    def _rows_of(self, table):
        with connection.cursor() as cursor:
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
            return cursor.fetchall()
