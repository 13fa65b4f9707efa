"""The product's own settings, with a throwaway data folder and database."""

import atexit
import os
import shutil
import tempfile
import uuid

_data_dir = tempfile.mkdtemp(prefix="gridlock-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["GRIDLOCK_DATA_DIR"] = _data_dir
os.environ["GRIDLOCK_MODE"] = "local"  # The servers that tests start inherit it.
os.environ["SECRET_KEY"] = "only-for-tests"

from gridlock.settings import *  # noqa: E402, F403
from gridlock.settings import DATABASES  # noqa: E402

_run = uuid.uuid4().hex[:8]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads that share a database in memory don't wait for each other's locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"gridlock_test_{_run}"}

REDIS_PREFIX = f"gridlock-test:{_run}:"
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
CELERY_BROKER_URL = "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
GRIDLOCK_RATE_LIMITS = False  # Tests of a limit ask for the `rate_limits` fixture.
WHITENOISE_AUTOREFRESH = True  # Or else each new test client would first list every static file.
