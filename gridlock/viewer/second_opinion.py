"""What another agent does with the turns on which a replay went wrong."""

import asyncio
from collections.abc import Sequence
from typing import TypedDict

import engine
from engine.review.findings import Finding, finding_for
from engine.values import Move
from gridlock.viewer.playback import Playback
from toolkit.commentary import without_commentary
from toolkit.duel.contestant import Contestant, NoMove

TURN_SECONDS = 600


class Opinion(TypedDict):
    move: Move | None
    loss: float | None
    label: str | None
    failure: str | None
    """Why it has no move."""


async def opinions_of(
    agent: Contestant, playback: Playback, slips: Sequence[Finding]
) -> list[Opinion]:
    """It has one try at each, and its move is judged as the played one was."""
    agent.begin("review")
    return [await _opinion_of(agent, playback, slip) for slip in slips]


async def _opinion_of(agent: Contestant, playback: Playback, slip: Finding) -> Opinion:
    number, seat = slip["number"], slip["seat"]
    await agent.get_ready()
    try:
        async with asyncio.timeout(TURN_SECONDS):
            move = without_commentary(await agent.choose({**playback.turn_before(number)}))
        found = finding_for(
            playback.position_after(number - 1), {"seat": seat, "move": move}, number
        )
    except engine.IllegalMove as illegal:
        failure = f"it is refused: {illegal} ({illegal.code})"
    except (NoMove, TimeoutError) as fault:
        failure = str(fault) or f"it gave no answer in {TURN_SECONDS} s"
    else:
        return Opinion(move=found["move"], loss=found["loss"], label=found["label"], failure=None)
    return Opinion(move=None, loss=None, label=None, failure=failure)
