import gc
import os
import signal
import uuid

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import settings as hypothesis_settings

from accounts.models import Player
from common.db.append_only import append_only_tables
from common.web.rate_limits import local_buckets
from gridlock.cli import OBJECTS_BETWEEN_COLLECTIONS
from matches.replay.audit import games_that_do_not_rebuild
from tests.support import template
from tests.support.api import Api
from tests.support.callbacks import callback
from tests.support.cast import sign_up
from tests.support.server import running_server
from toolkit.signing import new_secret

pytest_plugins = ["tests.support.providers.fixtures"]

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
template.name_for_this_run()

# A background job ignores Ctrl-C, and so would every process that a test stops with it.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    # Even an idle server costs a tenth of a core, so the files that start one come last.
    served = {item.path for item in items if "server" in item.fixturenames}
    items.sort(key=lambda item: item.path in served)
    _choose_for_the_database(config, items)


def _choose_for_the_database(config, items):
    """Race tests need PostgreSQL. CI runs them in that pass, and leaves them out of the other."""
    if connection.vendor == "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("sqlite")]
        return
    races = [item for item in items if item.get_closest_marker("postgres")]
    if os.environ.get("CI"):
        config.hook.pytest_deselected(items=races)
        items[:] = [item for item in items if item not in races]
    for item in races:
        item.add_marker(pytest.mark.skip(reason="needs PostgreSQL: set DATABASE_URL"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("GRIDLOCK_TESTS_MUST_RUN"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure here: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Django then takes the copy of the template as it finds it."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    name = connection.settings_dict["TEST"]["NAME"]
    template.copy_to(name)
    yield
    if template.POSTGRES:
        connection.close_pool()
        template.drop(name)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Lets Django empty the append-only tables between tests. It reinstalls the triggers after."""
    flush = connection.ops.execute_sql_flush

    def flush_past_triggers(statements):
        drops = [
            f"DROP TRIGGER IF EXISTS {table}_append_only ON {table}"
            if connection.vendor == "postgresql"
            else f"DROP TRIGGER IF EXISTS {table}_no_delete"
            for table in append_only_tables()
        ]
        flush([*drops, *statements])

    connection.ops.execute_sql_flush = flush_past_triggers


@pytest.fixture(autouse=True)
def _forget_allauth_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _every_game_rebuilds_from_its_log(request):
    uses_database = "db" in request.fixturenames or request.node.get_closest_marker("django_db")
    if uses_database:
        request.getfixturevalue("db")
    yield
    if uses_database:
        assert list(games_that_do_not_rebuild()) == []


@pytest.fixture
def rate_limits(settings):
    settings.GRIDLOCK_RATE_LIMITS = True
    settings.REDIS_PREFIX = f"{settings.REDIS_PREFIX}{uuid.uuid4().hex}:"
    local_buckets.buckets.clear()


@pytest.fixture
def alice(db):
    return sign_up("Alice")


@pytest.fixture
def bob(db):
    return sign_up("Bob")


@pytest.fixture
def charlie(db):
    return sign_up("Charlie")


@pytest.fixture
def guest(db):
    return Player.objects.create_user("Guest123456", kind=Player.Kind.GUEST)


@pytest.fixture
def staff(db):
    return Player.objects.create_superuser("Admin", "admin@example.com")


@pytest.fixture
def api(db):
    """`api(alice).post("/guests")` calls as an app would; `api()` calls as a stranger."""
    return Api


@pytest.fixture(scope="session")
def app_push_service():
    """The host's own, to which the shared server sends an app's notifications."""
    with callback() as service:
        service.secret = new_secret()
        yield service


@pytest.fixture(scope="session")
def server(tmp_path_factory, app_push_service):
    """One real server for every test that can share it. It must log no error."""
    folder = tmp_path_factory.mktemp("server")
    settings = {
        "GRIDLOCK_RATE_LIMITS": "off",
        "GRIDLOCK_APP_PUSH_URL": app_push_service.url,
        "GRIDLOCK_APP_PUSH_SECRET": app_push_service.secret,
    }
    with running_server(folder, "--no-demo", **settings) as started:
        yield started
