from typing import Any

from django.core.management.base import BaseCommand, CommandError

from wallet.ledger.audit import LedgerBroken, audit_wallets


class Command(BaseCommand):
    help = "Checks that every transfer sums to zero and every balance equals its history."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            audit_wallets()
        except LedgerBroken as broken:
            raise CommandError(broken) from None
        self.stdout.write("The ledger is sound.")
