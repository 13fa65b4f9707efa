"""What the database refuses, whatever the code does."""

from copy import copy

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from wallet.models import Entry, Lot, Tariff, Transfer, Wallet


def assert_append_only():
    for table in ("wallet_transfer", "wallet_entry"):
        for statement in (f"UPDATE {table} SET amount = 1", f"DELETE FROM {table}"):
            with (
                pytest.raises(IntegrityError, match="append-only"),
                transaction.atomic(),
                connection.cursor() as cursor,
            ):
                cursor.execute(statement)


def test_the_ledger_cannot_be_updated_or_deleted_from(alice):
    assert_append_only()


@pytest.mark.django_db(transaction=True)
def test_the_ledger_stays_append_only_after_a_migration_remakes_its_tables(alice):
    for model, name in ((Transfer, "kind"), (Entry, "account")):
        field = model._meta.get_field(name)
        wider = copy(field)
        wider.max_length += 1
        with connection.schema_editor() as editor:
            editor.alter_field(model, field, wider)
            editor.alter_field(model, wider, field)
    call_command("migrate", verbosity=0)
    assert_append_only()


def add_transfer(**fields):
    usual = {"key": "k", "kind": "adjustment", "amount": 1, "wallet": Wallet.objects.get()}
    Transfer.objects.create(**usual | fields)


def add_entry(**fields):
    Entry.objects.create(transfer=Transfer.objects.get(), **fields)


IMPOSSIBLE = {
    "an overdrawn lot": lambda: Lot.objects.update(remaining=-1),
    "a lot above its grant": lambda: Lot.objects.update(remaining=51),
    "an earned lot that never expires": lambda: Lot.objects.update(expires_at=None),
    "a purchased lot that expires": lambda: Lot.objects.update(
        bucket="purchased", expires_at=timezone.now()
    ),
    "a fourth bucket": lambda: Lot.objects.update(bucket="other"),
    "an overdrawn bucket": lambda: Wallet.objects.update(earned=-1),
    "a key used twice": lambda: add_transfer(key=Transfer.objects.get().key),
    "no key": lambda: add_transfer(key=""),
    "a transfer of nothing": lambda: add_transfer(amount=0),
    "a spend that gives": lambda: add_transfer(kind="spend"),
    "a return of no spend": lambda: add_transfer(kind="return"),
    "two reversals of one transfer": lambda: [
        add_transfer(key=key, reverses=Transfer.objects.get(kind="sign_up")) for key in "ab"
    ],
    "an entry of nothing": lambda: add_entry(account="spent", amount=0),
    "a lot's entry with no lot": lambda: add_entry(account="lot", amount=1),
    "a house entry with a lot": lambda: add_entry(account="spent", amount=1, lot=Lot.objects.get()),
    "a second tariff": lambda: Tariff.objects.create(pk=2),
}


@pytest.mark.parametrize("write", IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_a_constraint_refuses(alice, write):
    with pytest.raises(IntegrityError), transaction.atomic():
        write()
