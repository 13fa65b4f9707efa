"""The long poll in the API's description. The router hands it to `handler`."""

from common.api.routes import JSON, TEXT, Section
from engine.shapes import About
from gateway import limits
from gateway.shapes import TurnsAndEvents
from matches.api.terms import DATABASE_AWAY, FORM_QUERY, TOO_MANY_STREAMS

Section("Agents").describe(
    "GET /agents/me/turns",
    "waitForTurns",
    """Wait for turns and events.

    The turns that await the caller, in all its games, and the past hour's events. It answers as
    soon as there is something, or something newer than `after`.
    """,
    query={
        "wait": About("Seconds.", type="number", minimum=0, maximum=limits.MOST_WAIT_SECONDS),
        "after": About("The `cursor` of the last reply."),
        **FORM_QUERY,
    },
    replies={JSON: TurnsAndEvents, TEXT: str},
    refusals=[TOO_MANY_STREAMS, DATABASE_AWAY],
)
