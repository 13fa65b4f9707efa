from contextlib import suppress

OPEN_FILES = 20_000
"""Twice what a courier's pushes need. On a web process, each spectator holds one."""


def allow_many_sockets() -> None:
    """A process often starts with room for 1,024 open files, and may ask for more."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
