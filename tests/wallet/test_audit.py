from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import transaction

from gridlock.celery import app
from tests.wallet.doing import give, pay
from wallet import tasks
from wallet.ledger import audit
from wallet.ledger.audit import LedgerBroken, audit_wallets
from wallet.models import Entry, Lot, Transfer, Wallet


@pytest.fixture
def damageable(alice, bob):
    """Alice has spent 5 of her 50. Whatever the test breaks is undone before the closing audit."""
    pay(alice, 5)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def lot_of(name):
    return Lot.objects.get(wallet__player__username=name)


def forge(amount, *entries, kind="adjustment", **fields):
    """A transfer in Alice's wallet, written past the services."""
    wallet = lot_of("Alice").wallet
    transfer = Transfer.objects.create(key="x", kind=kind, wallet=wallet, amount=amount, **fields)
    for account, lot, change in entries:
        Entry.objects.create(transfer=transfer, account=account, lot=lot, amount=change)


DAMAGE = {
    "sums to 3, not to zero": lambda: Entry.objects.create(
        transfer=Transfer.objects.first(), account="spent", amount=3
    ),
    "says 7 in its wallet's history, but moved 0": lambda: forge(7),
    "which is in another wallet": lambda: forge(-1, ("lot", lot_of("Bob"), -1), ("spent", None, 1)),
    "returned 4 to lot": lambda: forge(
        4,
        ("lot", lot_of("Alice"), 4),
        ("spent", None, -4),
        kind="return",
        reverses=Transfer.objects.get(kind="spend"),
    ),
    "holds 44, but its entries come to 45": lambda: Lot.objects.update(remaining=44),
    "granted 60, but its source gave 50": lambda: Lot.objects.update(granted=60),
    "has 99 earned credits, but its lots hold 45": lambda: Wallet.objects.update(earned=99),
    "has 1 purchased credits, but its lots hold 0": lambda: Wallet.objects.update(purchased=1),
    "has 0 subscription credits, but its lots hold 45": lambda: Lot.objects.update(
        bucket="subscription"
    ),
    "owes 2, but its entries come to 0": lambda: Wallet.objects.update(debt=2),
    "owes 0, but its entries come to 3": lambda: forge(-3, ("debt", None, -3), ("spent", None, 3)),
}


@pytest.mark.parametrize(("finding", "damage"), DAMAGE.items(), ids=DAMAGE)
def test_the_audit_names_each_kind_of_damage(damageable, finding, damage):
    damage()
    with pytest.raises(LedgerBroken, match=finding):
        audit_wallets()


def test_the_audit_names_only_the_first_few_of_a_kind(damageable, monkeypatch):
    monkeypatch.setattr(audit, "MOST_NAMED_PER_CHECK", 1)
    Wallet.objects.update(purchased=2)
    with pytest.raises(LedgerBroken) as broken:
        audit_wallets()
    assert broken.value.faults[1:] == ["There are more like the last."]


def test_an_expiry_still_to_be_recorded_is_not_damage(dana, clock):
    give(dana, 5, "earned", days=1)
    clock.advance(days=2)
    out = StringIO()
    call_command("audit_wallets", stdout=out)
    assert out.getvalue() == "The ledger is sound.\n"


def test_the_command_and_the_task_fail_and_name_the_wallet(damageable, alice):
    Wallet.objects.filter(pk=alice.pk).update(earned=1)
    with pytest.raises(CommandError, match=alice.pk):
        call_command("audit_wallets")
    with pytest.raises(LedgerBroken, match=alice.pk):
        tasks.audit_wallets()


def test_beat_runs_the_expiry_job_and_the_audit():
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {tasks.expire_lots.name, tasks.audit_wallets.name} <= scheduled & set(app.tasks)
