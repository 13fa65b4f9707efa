"""Everything a host may change comes from the environment; docs/settings.md lists it."""

import django_stubs_ext

from gridlock.settings.accounts import *  # noqa: F403
from gridlock.settings.notifications import *  # noqa: F403
from gridlock.settings.openapi import *  # noqa: F403
from gridlock.settings.payments import *  # noqa: F403
from gridlock.settings.services import *  # noqa: F403
from gridlock.settings.site import *  # noqa: F403

django_stubs_ext.monkeypatch()
