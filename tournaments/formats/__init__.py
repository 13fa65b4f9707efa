"""The formats of an event. Each is one pure module, and no code outside this folder names one."""

from tournaments.formats.arena import Arena
from tournaments.formats.interface import Format
from tournaments.formats.knockout import Knockout
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss

FORMATS: dict[str, Format] = {
    each.name: each for each in (Swiss(), RoundRobin(), Knockout(), Arena())
}
USUAL_FORMAT = Swiss.name
