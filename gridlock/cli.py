"""The `gridlock` command, which is also manage.py."""

import argparse
import gc
import os
import sys

from django.core.exceptions import ImproperlyConfigured

from gridlock import mode
from gridlock.defaults import DEFAULT_HOST
from gridlock.tools import TOOLS

# At Python's own 700, an eighth of a first start goes on collecting garbage.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
LONG_RUNNING = frozenset({"beat", "courier", "serve", "worker"})
NO_MIGRATING_BEFORE = frozenset(
    {
        "check",
        "collectstatic",
        "compilemessages",
        "diffsettings",
        "findstatic",
        "help",
        "makemessages",
        "makemigrations",
        "migrate",
        "sendtestemail",
        "showmigrations",
        "sqlmigrate",
        "squashmigrations",
        "standings",
        "startapp",
        "test",
    }
)
# Production lets a host look into a database that is away, or behind the code.
FOR_LOOKING_IN = frozenset({"dbshell", "shell"})


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gridlock.settings")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print(version("gridlock"))
        return
    if len(arguments) == 2 and arguments[0] == "help" and arguments[1] in TOOLS:
        arguments = [arguments[1], "--help"]
    if arguments and arguments[0] in TOOLS:
        TOOLS[arguments[0]](arguments[1:])
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    try:
        if arguments[0] == "serve":
            _check_host(arguments[1:])
        _run(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"gridlock: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _check_host(arguments: list[str]) -> None:
    """Before the settings are read, since local mode's make a key and a database."""
    parser = argparse.ArgumentParser("gridlock serve", add_help=False)
    parser.add_argument("--host", default=DEFAULT_HOST)
    if not mode.is_loopback(parser.parse_known_args(arguments)[0].host):
        mode.check_is_named("a --host that isn't loopback")


def _run(arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.disable()
    django.setup()
    gc.freeze()  # What is loaded stays, so no collection need look at it, nor the one at exit.
    gc.enable()
    if arguments[0] in get_commands() and not {"-h", "--help"} & set(arguments):
        _prepare_for(arguments[0])
    execute_from_command_line(["gridlock", *arguments])


def _prepare_for(command: str) -> None:
    from django.conf import settings

    from gridlock import startup

    if command == "migrate" and not settings.GRIDLOCK_IS_LOCAL:
        startup.check_database_opens()
    if command in NO_MIGRATING_BEFORE:
        return
    if settings.GRIDLOCK_IS_LOCAL:
        startup.migrate_if_needed()
    elif command not in FOR_LOOKING_IN:
        startup.check_is_migrated()
    if command in LONG_RUNNING:
        startup.check_redis_answers()
