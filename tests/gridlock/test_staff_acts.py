"""Each act's service refuses for itself, with no admin page in front of it."""

import pytest
from django.contrib.auth.models import Permission

from accounts.models import Player
from common.errors import Refusal
from fairplay import review
from fairplay.flags import raise_flag
from fairplay.renaming import rename
from fairplay.reports import close_report, flag_from_report, report
from fairplay.rules import Finding
from fairplay.sanctions import undo
from portal.account.merge import merge_accounts
from ratings.seasons import close_season, current_season
from tests.support.cast import sign_up
from tests.support.rated import seated


def test_an_act_takes_staff_with_its_own_permission(alice, bob, charlie, staff):
    game = seated(alice, bob).row
    flag = raise_flag(Finding("staff", alice.pk, None, [game.series_id]))
    renaming, twin = rename(bob, "Robert", staff, "Why"), sign_up("Twin")
    acts = [
        ("review_flag", lambda actor: review.dismiss(flag, actor, "Why")),
        ("review_flag", lambda actor: review.reopen(flag, actor, "Why")),
        ("review_flag", lambda actor: review.confirm(flag, actor, "Why")),
        ("review_flag", lambda actor: flag_from_report(report(bob, game, ""), bob, actor, "Why")),
        ("close_report", lambda actor: close_report(report(alice, game, ""), actor, "Why")),
        ("rename_player", lambda actor: rename(alice, "Alicia", actor, "Why")),
        ("rename_player", lambda actor: undo(renaming, actor, "Why")),
        ("close_season", lambda actor: close_season(current_season().number, actor)),
        ("merge_accounts", lambda actor: merge_accounts(twin, bob, actor)),
    ]

    def actor_with(permissions, is_staff=True):
        charlie.user_permissions.set(permissions)
        Player.objects.filter(pk=charlie.pk).update(is_staff=is_staff)
        return Player.objects.get(pk=charlie.pk)

    every = Permission.objects.filter(codename__in=[name for name, _act in acts])
    for name, act in acts:
        for permissions, is_staff in ((every.exclude(codename=name), True), (every, False)):
            with pytest.raises(Refusal) as refused:
                act(actor_with(permissions, is_staff))
            assert refused.value.code == "not_permitted"
        act(actor_with(every.filter(codename=name)))
