"""Who is in the table, and what one of its rows says."""

from dataclasses import KW_ONLY, dataclass, field

STRANGER = {"stranger"}
GUEST = {"guest"}
PLAYER = {"player"}  # Whose games, wallet and agent the addresses name.
OTHER = {"another player"}
AGENT = {"agent"}  # The player's own. It sends its key everywhere.
ORGANISER = {"organiser"}  # Whose events the addresses name.
RIVAL = {"another organiser"}
SUPPORT = {"support"}
FAIR_PLAY = {"fair play"}
ANALYST = {"analyst"}
SUPERUSER = {"superuser"}

NOBODY = set()
ORGANISERS = ORGANISER | RIVAL
STAFF = ORGANISERS | SUPPORT | FAIR_PLAY | ANALYST | SUPERUSER
PEOPLE = PLAYER | OTHER | STAFF
PLAYERS = PEOPLE | GUEST | AGENT
ANYONE = PLAYERS | STRANGER
SIGNED_OUT = ANYONE - PEOPLE


@dataclass(frozen=True)
class Row:
    """Those who may must get a 200 from a GET, and change something by any other method.

    The rest must be refused, and change nothing. A {name} in any text is the world's.
    """

    request: str
    who_may: set
    sends: dict | str = field(default_factory=dict)
    _: KW_ONLY
    headers: dict = field(default_factory=dict)
    gives: int = 0
    """Success is this status instead."""
    shows: str = ""
    """Success is this text in the reply, or in the address that it leads to, instead."""
    quietly: bool = False
    """The rest may be given some other page, and not an error."""
    by_router: bool = False
    """It must be answered by the ASGI router, short of Django."""

    @property
    def method(self):
        return self.request.split()[0]

    @property
    def address(self):
        return self.request.split()[1]


def public(*addresses):
    return [Row(f"GET {address}", ANYONE) for address in addresses]


def form(address, who_may, sends, **how):
    """A page, and the form on it."""
    return [Row(f"GET {address}", who_may), Row(f"POST {address}", who_may, sends, **how)]
