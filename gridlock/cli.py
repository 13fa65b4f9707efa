"""The `gridlock` command, which is also manage.py."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured

from gridlock.tools import TOOLS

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
        "startapp",
        "test",
    }
)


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
        _run(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"gridlock: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    import django
    from django.conf import settings
    from django.core.management import execute_from_command_line, get_commands

    django.setup()
    needs_database = (
        arguments[0] in get_commands()
        and arguments[0] not in NO_MIGRATING_BEFORE
        and not {"-h", "--help"} & set(arguments)
    )
    if needs_database and settings.GRIDLOCK_IS_LOCAL:
        from gridlock.migrating import migrate_if_needed

        migrate_if_needed()
    execute_from_command_line(["gridlock", *arguments])
