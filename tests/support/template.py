"""A database that is migrated once for a whole run. Each worker and server starts from a copy."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
VARIABLE = "GRIDLOCK_TEST_TEMPLATE"
SQLITE_FILE = "gridlock.sqlite3"
POSTGRES = os.environ.get("DATABASE_URL")


def name_for_this_run():
    """The first process names it and clears it away. The workers inherit the name."""
    if VARIABLE not in os.environ:
        os.environ[VARIABLE] = f"gridlock_template_{uuid.uuid4().hex[:8]}"
        atexit.register(_remove)


def url_of(database):
    return urlsplit(POSTGRES)._replace(path=f"/{database}").geturl()


def on_postgres(statement):
    with psycopg.connect(POSTGRES, autocommit=True) as postgres:
        postgres.execute(statement)


def drop(database):
    on_postgres(f"DROP DATABASE IF EXISTS {database} WITH (FORCE)")


def copy_to(database):
    """`database` is a name on PostgreSQL, and a path on SQLite."""
    folder = _folder()
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "ready").exists():
            _migrate(folder)
            (folder / "ready").touch()
        if POSTGRES:
            on_postgres(f"CREATE DATABASE {database} TEMPLATE {folder.name}")
        else:
            shutil.copy(folder / SQLITE_FILE, database)


def _folder():
    return Path(tempfile.gettempdir()) / os.environ[VARIABLE]


def _migrate(folder):
    env = os.environ | {"GRIDLOCK_DATA_DIR": str(folder), "GRIDLOCK_MODE": "local"}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    if POSTGRES:
        drop(folder.name)
        on_postgres(f"CREATE DATABASE {folder.name}")
        env["DATABASE_URL"] = url_of(folder.name)
    done = subprocess.run([*MANAGE, "migrate"], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def _remove():
    if _folder().exists():
        shutil.rmtree(_folder())
        if POSTGRES:
            drop(_folder().name)
