"""One run: hearing of turns and news, handing them on, and winding down."""

import asyncio
from collections import Counter, deque
from contextlib import suppress

import engine
from engine.values import Json
from toolkit.client import Problem
from toolkit.duel.contestant import CannotPlay, NoMove
from toolkit.duel.model_agent import ModelContestant
from toolkit.exam import TURN_SECONDS
from toolkit.online.lobby import Lobby
from toolkit.online.seats import Desk, Seat, place_of
from toolkit.online.site import Site, say
from toolkit.online.sitting import Sitting
from toolkit.refereeing import STRIKES_TO_FORFEIT

POLL_SECONDS = 25
RETRY_SECONDS = 5
LEAVING_CHECK_SECONDS = 1
EXAM_CHECK_SECONDS = 30
ENDINGS_REMEMBERED = 1000


class Session:
    def __init__(
        self, site: Site, lobby: Lobby, desks: list[Desk], sitting: Sitting | None = None
    ) -> None:
        self.site = site
        self.lobby = lobby
        self.desks = desks
        self.sitting = sitting
        self._status = 0
        self._exam_id: str | None = None
        """Of the latest exam that has sent it a turn, whether or not this run began it."""
        self._is_agent_down = False
        self._is_leaving = False
        self._must_rejoin = False
        self._lobby_has_news = asyncio.Event()
        self._tasks = asyncio.TaskGroup()
        self._seats: dict[tuple[str, int], Seat] = {}
        self._ended: deque[str] = deque(maxlen=ENDINGS_REMEMBERED)
        self._open_series: set[str] = set()
        """Each by its first game."""
        self._turns_lost: Counter[str] = Counter()
        """In a row, by the game's name."""
        self._checking: asyncio.Task[None] | None = None

    async def run(self) -> int:
        """The exit status, once it has been stopped. Raises Problem if the server shuts it out."""
        try:
            async with self._tasks:
                listening = self._tasks.create_task(self._listen())
                await self._seek_games()
                await self._finish_games()
                await self.lobby.settings.give_back()
                listening.cancel()
                if self._checking:
                    self._checking.cancel()
                for seat in self._seats.values():
                    _drop_work(seat)
        except* Problem as problems:
            raise problems.exceptions[0] from None
        return self._status

    def stop(self, why: str, status: int = 0) -> None:
        if not self._is_leaving:
            self._is_leaving, self._status = True, status
            self._lobby_has_news.set()
            say(why)

    async def _seek_games(self) -> None:
        """The only task that joins or leaves, so that no joining can follow the leaving."""
        try:
            if self.sitting:
                await self._sit(self.sitting)
            if not self._is_leaving:
                await self.lobby.enter()
            while not self._is_leaving:
                if self._must_rejoin:
                    self._must_rejoin = False
                    await self.lobby.join_ladders()
                await self.lobby.accept_challenges()
                await self._lobby_has_news.wait()
                self._lobby_has_news.clear()
        except Problem as problem:
            self.stop(f"{problem} Finishing the games in play.", status=1)
        await self.lobby.leave()

    async def _sit(self, sitting: Sitting) -> None:
        """Before any other game is sought, since the exam would have to wait for room."""
        await self.lobby.make_room()
        await sitting.begin()
        while sitting.is_running and not self._is_leaving:
            # An exam can end in silence, if that news came before this run's first poll.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._lobby_has_news.wait(), EXAM_CHECK_SECONDS)
            self._lobby_has_news.clear()
            await sitting.look()
        if not sitting.is_running:
            if self.lobby.wishes.seeks_games:
                say(sitting.result)
            else:
                self._is_leaving = True

    async def _finish_games(self) -> None:
        while True:
            in_play = await self.lobby.games_in_play()
            # A series has a pause between its games, in which none is in play.
            known = self._open_series | {game for game, _seat in self._seats}
            for game_id in known - in_play:
                self._take(await self.site.call("GET", f"/games/{game_id}/state"))
            # An exam's games are not waited for, as each would only be followed by another.
            exam = self._exam_id and await self.site.call("GET", f"/exams/{self._exam_id}")
            if in_play.issubset(exam["games"] if exam else ()) and not self._open_series:
                if exam and exam["status"] == "running":
                    say(
                        f"The exam goes on. Come back with --exam {exam['game']} before a turn's"
                        f" {TURN_SECONDS // 60} minutes are up, and nothing is lost."
                    )
                return await self.lobby.warn_of_events()
            await asyncio.sleep(LEAVING_CHECK_SECONDS)

    async def _listen(self) -> None:
        cursor, outages = None, 0
        while True:
            wait = POLL_SECONDS if cursor else 0
            news = await self.site.call("GET", "/agents/me/turns", wait=wait, after=cursor)
            if self.site.outages > outages:
                outages, self._must_rejoin = self.site.outages, True
                self._lobby_has_news.set()
            # The first reply's events are from before this run.
            if cursor:
                for event in news["events"]:
                    self._hear(event)
            for turn in news["turns"]:
                self._take(turn)
            cursor = news["cursor"]

    def _hear(self, event: Json) -> None:
        if event["event"] == "game_over":
            self._take(event)
        elif event["event"] == "ladder_left":
            self._hear_of_drop(event["game"])
        elif event["event"].startswith("tournament_"):
            say(f"Tournament {event['tournamentId']}: {event['event'].partition('_')[2]}.")
        self._lobby_has_news.set()

    def _hear_of_drop(self, ladder: str) -> None:
        """After an outage it goes back. An agent that can't play would only lose again."""
        wishes = self.lobby.wishes
        if ladder not in wishes.ladders:
            return
        if self._turns_lost[engine.forms[ladder].game] < STRIKES_TO_FORFEIT:
            self._must_rejoin = True
            return
        wishes.ladders = [each for each in wishes.ladders if each != ladder]
        say(f"The agent forfeited on time, so it stays off the ladder of {ladder}.")
        if not wishes.seeks_games:
            self.stop("There is nothing left to play in.", status=1)

    def _take(self, turn: Json) -> None:
        """A turn may come twice, or late: from a poll, and as the reply to a move."""
        game_id, series = turn["gameId"], turn["series"]
        is_settled = series["over"] or turn["seat"] in series["forfeitedBy"]
        if is_settled:
            self._open_series.discard(series["games"][0])
        if game_id in self._ended:
            return
        if "examId" in turn:
            self._exam_id = turn["examId"]
        elif not is_settled:
            self._open_series.add(series["games"][0])
        if turn["result"]:
            self._end(turn)
        elif "validMoves" in turn:
            self._hand_over(turn)

    def _hand_over(self, turn: Json) -> None:
        seat = self._seats.get((turn["gameId"], turn["seat"])) or self._sit_down(turn)
        if turn["nonce"] > seat.nonce:
            self._give_up_turn(seat, turn)
            seat.nonce = turn["nonce"]
            seat.work = self._tasks.create_task(self._play(seat, turn))

    def _sit_down(self, turn: Json) -> Seat:
        busy = Counter(seat.desk for seat in self._seats.values())
        seat = Seat(self.site, min(self.desks, key=lambda desk: busy[desk]))
        self._seats[turn["gameId"], turn["seat"]] = seat
        others = ", ".join(one["name"] for one in turn["players"] if one["seat"] != turn["seat"])
        say(f"Playing {turn['game']} against {others}: {self._address_of(turn)}")
        return seat

    async def _play(self, seat: Seat, turn: Json) -> None:
        # With a bank no timeout passes the turn on, so the agent gets its three tries at once.
        tries_left = STRIKES_TO_FORFEIT if "clocks" in turn else 1
        while True:
            try:
                after = await seat.answer(turn)
            except NoMove as failure:
                if tries_left := tries_left - 1:
                    say(f"{place_of(turn)} is asked again, while its bank runs: {failure}")
                    continue
                self._turns_lost[turn["game"]] += 1
                say(f"{place_of(turn)} loses the turn: {failure}")
                if "examId" in turn and (skipped := await seat.skip(turn)):
                    seat.work = None
                    self._take(skipped)
                return None
            except CannotPlay as failure:
                self._stop_for(failure)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._turns_lost[turn["game"]], seat.work, self._is_agent_down = 0, None, False
                return self._take(after)

    def _give_up_turn(self, seat: Seat, turn: Json) -> None:
        """Only the server's clock says when a turn is over, since outages extend it."""
        if seat.thinking and turn["players"][turn["seat"] or 0]["strikes"]:
            self._turns_lost[turn["game"]] += 1
            say(f"{place_of(turn)} ran out of time on its last turn.")
            agent, is_checking = seat.desk.contestant, self._checking and not self._checking.done()
            if isinstance(agent, ModelContestant) and not is_checking:
                self._checking = self._tasks.create_task(self._check_endpoint(agent))
        _drop_work(seat)

    async def _check_endpoint(self, agent: ModelContestant) -> None:
        """A turn may end before its retries do, and an outage would then pass for slow thought."""
        try:
            await agent.check_answers()
        except CannotPlay as failure:
            self._stop_for(failure)

    def _stop_for(self, failure: CannotPlay) -> None:
        if not (self.sitting and self.sitting.is_running):
            self.stop(f"{failure}\nTaking no more games. Those in play are still tried.", status=1)
        elif not self._is_agent_down:
            self._is_agent_down = True
            say(f"{failure}\nThe exam's clocks are running, so it is tried until it is back.")

    def _end(self, turn: Json) -> None:
        self._ended.append(turn["gameId"])
        for key in [key for key in self._seats if key[0] == turn["gameId"]]:
            seat = self._seats.pop(key)
            self._give_up_turn(seat, turn)
            if "clocks" in turn and turn["clocks"][key[1]] == 0:
                say(f"{place_of(turn)} used up its bank.")
            self._tasks.create_task(seat.desk.contestant.hear(turn))
        say(f"{_outcome_of(turn)} ({turn['result']['reason']}): {self._address_of(turn)}")

    def _address_of(self, turn: Json) -> str:
        return f"{self.site.server.url}/games/{turn['gameId']}"


def _drop_work(seat: Seat) -> None:
    if seat.work:
        seat.work.cancel()


def _outcome_of(turn: Json) -> str:
    ranks = turn["result"]["ranks"]
    if turn["seat"] is None or turn["result"]["reason"] == "aborted":
        return "Ended"
    if ranks[turn["seat"]] > 1:
        return "Lost"
    return "Won" if ranks.count(1) == 1 else "Drew"
