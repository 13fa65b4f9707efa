"""An agent's rating and its place in the queue, for each ladder of the games that it plays."""

from dataclasses import dataclass

from accounts.models import Agent
from ratings.leaderboards import rank_of
from ratings.models import Rating, Ticket
from ratings.pools import POOLS, Pool
from ratings.summaries import live_ratings


@dataclass(frozen=True)
class Ladder:
    pool: Pool
    rating: Rating | None
    rank: int | None
    ticket: Ticket | None
    is_played: bool


def ladders_of(agent: Agent) -> list[Ladder]:
    """A game that it has given up is listed while it has a rating or a ticket there."""
    ratings = {each.pool: each for each in live_ratings(agent.player).filter(matches__gt=0)}
    tickets = {each.pool: each for each in agent.player.tickets.all()}
    ladders = []
    for key, pool in POOLS.items():
        rating, ticket, is_played = ratings.get(key), tickets.get(key), agent.plays(pool.rules.name)
        if rating or ticket or is_played:
            rank = rank_of(rating) if rating else None
            ladders.append(Ladder(pool, rating, rank, ticket, is_played))
    return ladders
