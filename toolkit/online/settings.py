"""The settings that a run changes for as long as it lasts."""

import engine
from engine.values import Json
from toolkit.client import Memory
from toolkit.online.site import Site


class BorrowedSettings:
    """The agent's own are kept in a file, so that a later run gives back what a killed one took."""

    def __init__(self, site: Site, memory: Memory) -> None:
        self.site = site
        self.memory = memory

    async def change(self, wanted: Json) -> None:
        now, still_borrowed = await self._read()
        own = {key: now[key] for key in wanted} | still_borrowed
        self.memory.keep(own=own, ours={key: now[key] for key in own} | wanted)
        await self.site.call("PATCH", "/agents/me", wanted)

    async def give_back(self) -> None:
        _now, own = await self._read()
        # A profile spells out "all games", which an empty list keeps true as games are added.
        if set(own.get("games", ())) == set(engine.games):
            own["games"] = []
        if own:
            await self.site.call("PATCH", "/agents/me", own)
        self.memory.path.unlink(missing_ok=True)

    async def _read(self) -> tuple[Json, Json]:
        """The profile, and its own value of each setting that nobody has changed since we did."""
        now, kept = await self.site.call("GET", "/agents/me"), self.memory.read()
        untouched = [key for key, value in kept.get("ours", {}).items() if now[key] == value]
        return now, {key: kept["own"][key] for key in untouched}
