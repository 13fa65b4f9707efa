"""Ready-made groups of staff. Any app adds permissions to any of them when it is ready."""

from collections import defaultdict
from typing import Any

from django.contrib.auth.models import Group, Permission

_permissions: defaultdict[str, set[str]] = defaultdict(set)


def ready_made_group(name: str, *permissions: str) -> None:
    """Permissions are named as for `has_perm`, and belong to this project's apps."""
    _permissions[name].update(permissions)


def make_groups(using: str, **_signal: Any) -> None:
    """Runs after every migrate. It only adds, so what a host has given a group stays."""
    rows = Permission.objects.using(using).values_list("content_type__app_label", "codename", "pk")
    known = {f"{app}.{codename}": pk for app, codename, pk in rows}
    for name, wanted in _permissions.items():
        group = Group.objects.using(using).get_or_create(name=name)[0]
        # After a partial migration, some are not there yet.
        group.permissions.add(*(known[each] for each in wanted if each in known))
