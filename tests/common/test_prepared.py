"""common/db/prepared.py leans on Django's private compiler, so it is held against the ORM."""

import gc
import re

from django.apps import apps
from django.forms import model_to_dict
from django.utils import timezone

from accounts.credentials.keys import hash_of, new_key
from accounts.models import Agent, Player
from common.db.prepared import Lookup, inserting, updating, write
from matches.models import Series
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from portal.pages.own_front import going_on
from tests.support.games import challenge
from tests.support.server import ROOT

AWKWARD = {"é☃": [None, True, 0.1, 2**63, "'%s\\\"\n"], "": {}, 7: []}


def contents(row, above=()):
    """Each loaded value with its type, and the same of the rows that came joined to it."""
    if row is None or any(row is each for each in above):
        return None
    values = {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
    joined = {name: contents(each, (*above, row)) for name, each in row._state.fields_cache.items()}
    return type(row), row._state.db, row._state.adding, values, joined


def test_every_lookup_gives_what_the_orm_does(alice, bob):
    agent = Player.objects.create_user("Robot", kind=Player.Kind.AGENT, owner=alice)
    key_hash = Agent.objects.create(player=agent, key_hash=hash_of(new_key())).key_hash
    game = challenge(agent, bob)
    game.play_on(3)
    issue_challenge(Entrant(bob), [], Proposal("ultimate"))
    going_on(bob)  # It makes the lookups of the front page.

    lookups = [each for each in gc.get_objects() if type(each) is Lookup]
    assert len(lookups) >= 8
    for lookup in lookups:
        keys = (game.id, key_hash, agent.pk, bob.pk, "nothing")
        found = [[contents(row) for row in lookup(key)] for key in keys]
        assert found == [[contents(row) for row in lookup.query_for(key)] for key in keys]
        assert any(found), lookup.query_for("").query


def test_writes_store_what_the_orm_does(db):
    terms = {"kind": Series.Kind.EVENT, "game_name": "ultimate", "players": 2, "options": AWKWARD}
    ours, theirs = (Series(**terms, bot_pause_seconds=0.5) for _ in range(2))
    ours.created_at = theirs.created_at
    changes = {"options": "text", "prices": {}, "is_demo": True, "finished_at": timezone.now()}

    def stored(row):
        return model_to_dict(Series.objects.get(pk=row.pk), exclude=["id"])

    write(inserting(ours))
    theirs.save()
    assert stored(ours) == stored(theirs)

    for row in (ours, theirs):
        vars(row).update(changes, players=4)
    write(updating(ours, tuple(changes)))
    theirs.save(update_fields=changes)
    assert stored(ours) == stored(theirs)


def test_nothing_else_leans_on_the_compiler():
    private = re.compile(r"get_compiler|klass_info|django\.db\.models\.sql|_prepare_cursor")
    folders = [ROOT / app.name for app in apps.get_app_configs()] + [ROOT / "gridlock"]
    files = (path for folder in folders for path in folder.rglob("*.py"))
    users = {
        path.relative_to(ROOT).as_posix() for path in files if private.search(path.read_text())
    }
    assert users == {"common/db/prepared.py"}
