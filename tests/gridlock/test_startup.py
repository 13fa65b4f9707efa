import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from gridlock.startup import check_is_migrated


def test_production_counts_the_migrations_that_are_waiting(db):
    for app in ("sessions", "wallet"):
        MigrationRecorder(connection).record_unapplied(app, "0001_initial")
    with pytest.raises(ImproperlyConfigured, match=r"^2 migrations are waiting"):
        check_is_migrated()
