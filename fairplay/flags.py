"""Looking at each match that counts, after its end and in a transaction of its own."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from operator import attrgetter

from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.models import Player
from common.db.locks import locked
from fairplay import rules
from fairplay.match_history import history_of, owners_answered, owners_paired, showings_in, who
from fairplay.models import Dossier, Flag, FlagQuerySet, Showing
from fairplay.rules import Finding
from matches.models import Game, Series
from ratings.scoring.verdicts import games_of, players_by_side, rate_match
from tournaments.models import Pairing, Prize, Tournament
from tournaments.prizes.awards import payee_of

Rule = Flag.Rule
RULE_BY_FINDING = {
    "owner": Rule.SAME_OWNER,
    "address": Rule.SAME_OWNER,
    "thrown": Rule.THROWN_GAMES,
    "losses": Rule.FEEDING,
    "team": Rule.FEEDING,
    "gain": Rule.FEEDING,
    "timeouts": Rule.SELECTIVE_TIMEOUTS,
    "draws": Rule.ARRANGED_DRAWS,
    "staff": Rule.BY_STAFF,
}


def look_at_match(series: Series) -> None:
    if not series.rated and series.kind != Series.Kind.EVENT:
        return
    games = games_of(series)
    seated = players_by_side(games[0])
    players = sorted((each for each in seated if not each.is_bot), key=attrgetter("pk"))
    # A level conspires with nobody, and games against one must not push others out of a history.
    if len(players) == 1 and any(each.is_level for each in seated):
        return
    if not players or games[0].status != Game.Status.FINISHED:
        return
    if _is_a_hosts_own_trial(players, series):
        return
    rate_match(series)
    Dossier.objects.bulk_create((Dossier(player=each) for each in players), ignore_conflicts=True)
    list(locked(Dossier.objects.filter(player__in=players)))
    Showing.objects.bulk_create(showings_in(series, games))
    found = list(_ties_between(players, series))
    for player in players:
        answered = partial(owners_answered, player) if player.is_agent else None
        history = history_of(player)
        field = partial(owners_paired, player, history)
        found += rules.findings(who(player), history, answered, field)
    for finding in found:
        raise_flag(finding)


@transaction.atomic
def raise_flag(finding: Finding) -> Flag:
    """If this rule has an open flag on this pair, that flag gains the evidence."""
    rule = RULE_BY_FINDING[finding.kind]
    theirs = locked(open_flag_on(rule, finding.player, finding.other))
    flag = theirs.first() or Flag(rule=rule)
    flag.player_id, flag.other_id = finding.player, finding.other
    flag.finding, flag.figures = finding.kind, dict(finding.figures)
    try:
        with transaction.atomic():
            flag.save()
    except IntegrityError:  # Matches of two of one owner's agents raised it at once.
        flag = theirs.all().get()
    flag.evidence.add(*Series.objects.filter(pk__in=finding.evidence))
    return flag


def open_flag_on(rule: str, one: str, other: str | None) -> FlagQuerySet:
    pair = Q(player=one, other=other) | Q(player=other, other=one)
    return Flag.objects.open().filter(pair, rule=rule)


def winner_has_open_flag(prize: Prize) -> bool:
    """On whoever played, whoever would be paid, or an account that was merged into theirs."""
    payee = payee_of(prize.entry)
    return (
        Flag.objects.open().naming(prize.entry.player, payee, *payee.merged_players.all()).exists()
    )


def _ties_between(players: Sequence[Player], series: Series) -> Iterator[Finding]:
    for one, other in combinations(players, 2):
        if one.controller_id == other.controller_id:
            yield Finding("owner", one.pk, other.pk, [series.pk])
        elif _addresses(one) & _addresses(other) and not _needed_a_code(series):
            yield Finding("address", one.pk, other.pk, [series.pk])


def _is_a_hosts_own_trial(players: Sequence[Player], series: Series) -> bool:
    """A host who compares their own agents, with nothing to win, cheats nobody."""
    controllers = {each.controller_id for each in players}
    if series.rated or len(controllers) > 1:
        return False
    theirs = Tournament.objects.filter(is_hosted=True, organiser__in=controllers)
    event = theirs.filter(rounds__pairings__series=series).first()
    return event is not None and event.is_for_fun


def _addresses(player: Player) -> set[str]:
    return {each.address_hash for each in (player, player.owner) if each and each.address_hash}


def _needed_a_code(series: Series) -> bool:
    """A class or a club signs up from one room."""
    return Pairing.objects.filter(series=series).exclude(round__tournament__entry_code="").exists()
