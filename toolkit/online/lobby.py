"""Finding games for the agent, and ceasing to."""

from dataclasses import dataclass

from engine.values import Json
from toolkit.client import Problem
from toolkit.online.account import Account
from toolkit.online.settings import BorrowedSettings
from toolkit.online.site import Site, say

SLOW_LADDER_SECONDS = 600


@dataclass
class Wishes:
    ladders: list[str]
    events: bool
    challenges: bool
    games: list[str]
    most_games: int
    bots: bool = False
    slow: bool = False

    @property
    def seeks_games(self) -> bool:
        return bool(self.ladders or self.events or self.challenges)


class Lobby:
    def __init__(self, site: Site, account: Account, wishes: Wishes) -> None:
        self.site = site
        self.agent_id = account.agent_id
        self.settings = BorrowedSettings(site, account.own_settings)
        self.wishes = wishes
        self._has_entered = False

    async def make_room(self) -> None:
        """For an exam, which no event is to crowd out."""
        await self.settings.change({"autoJoin": False, "maxGames": self.wishes.most_games})

    async def enter(self) -> None:
        wishes, self._has_entered = self.wishes, True
        # By `autoJoin` the server enters it in free events only, so no fee is ever paid.
        settings = {"autoJoin": wishes.events, "games": wishes.games, "maxGames": wishes.most_games}
        await self.settings.change(settings)
        await self.join_ladders()
        sought = [f"the ladder of {ladder}" for ladder in wishes.ladders]
        sought += ["free events"] * wishes.events + ["challenges"] * wishes.challenges
        nothing = "games that are started for it (see --ladder, --events and --challenges)"
        say(f"Online for {', '.join(sought) or nothing}. Ctrl-C stops.")

    async def join_ladders(self) -> None:
        """Joining again changes nothing."""
        asked: Json = {"bots": True} if self.wishes.bots else {}
        if self.wishes.slow:
            asked["turnSeconds"] = SLOW_LADDER_SECONDS
        for ladder in self.wishes.ladders:
            await self.site.call("POST", "/ladder/join", {"game": ladder, **asked})

    async def accept_challenges(self) -> None:
        """Here and not by `acceptChallenges`, which would go on once this process is dead."""
        if not self.wishes.challenges:
            return
        waiting = [*filter(self._awaits_answer, await self._all("/challenges", "challenges"))]
        if not waiting:
            return
        room = self.wishes.most_games - len(await self.games_in_play())
        for challenge in reversed(waiting):
            if room <= 0:
                return
            try:
                route = f"/challenges/{challenge['challengeId']}/accept"
                accepted = await self.site.call("POST", route)
                if accepted.get("waitForAll") and accepted["gameId"]:
                    await self.site.call("GET", f"/games/{accepted['gameId']}/state")  # It is here.
            except Problem as problem:
                say(f"Could not accept challenge {challenge['challengeId']}. {problem}")
            else:
                room -= 1

    async def leave(self) -> None:
        if not self._has_entered:
            return
        await self.site.call("POST", "/ladder/leave", {})
        await self.settings.change({"autoJoin": False})
        say("Left the queues.")

    async def games_in_play(self) -> set[str]:
        games = await self._all("/games/active", "games", player=self.agent_id)
        return {game["gameId"] for game in games}

    async def warn_of_events(self) -> None:
        """It isn't withdrawn, as that would cost its place even if it were back in a moment."""
        for status in ("open", "swiss", "playoff", "running", "paused"):
            for event in await self._all("/tournaments", "tournaments", status=status):
                if event["joined"]:
                    say(f"It is still entered, and misses rounds while it is away: {event['url']}")

    def _awaits_answer(self, challenge: Json) -> bool:
        unanswered = [
            one["playerId"] for one in challenge["players"] if one and not one["accepted"]
        ]
        return self.agent_id in unanswered and challenge["game"] in self.wishes.games

    async def _all(self, route: str, key: str, **query: object) -> list[Json]:
        rows, cursor = [], None
        while True:
            page = await self.site.call("GET", route, cursor=cursor, **query)
            rows += page[key]
            if not (cursor := page["next"]):
                return rows
