"""A language model plays a practice game, through any OpenAI-compatible endpoint.

    OPENAI_BASE_URL=https://HOST/v1 OPENAI_MODEL=NAME OPENAI_API_KEY=... python3 llm_agent.py [GAME]

It needs agent.py beside it, and the gridlock package with its openai extra.
Change `choose`, and measure it with: gridlock duel llm_agent.py:choose casual
"""

import asyncio
import os
import sys

import agent
from agent import Json

if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("OPENAI_MODEL")):
    sys.exit("Set OPENAI_BASE_URL, OPENAI_MODEL and OPENAI_API_KEY.")
try:
    from toolkit.model import EndpointDown, ModelAgent, OutOfTries

    model = ModelAgent(os.environ["OPENAI_MODEL"])
except ModuleNotFoundError:
    sys.exit("This needs the gridlock package: pip install 'gridlock[openai]'")
except ValueError as problem:
    sys.exit(str(problem))


def choose(turn: Json) -> Json | None:
    """After a refusal the turn has an `error`, and the model is told it."""
    try:
        return asyncio.run(model.choose(turn))
    except OutOfTries:
        print("The model found no valid move. It loses this turn when the clock runs out.")
        return None


if __name__ == "__main__":
    try:
        agent.play(choose)
    except EndpointDown as outage:
        sys.exit(str(outage))
