from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.players import find_player
from common.errors import Refusal
from wallet.ledger.wallets import wallet_of
from wallet.store.errands import run_errands
from wallet.store.incoming.reconciling import reconcile_payments


class Command(BaseCommand):
    help = "Asks the providers about what is outstanding, and grants what is missing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--player", help="a name or an id: ask about this player alone")

    def handle(self, *args: Any, player: str | None, **options: Any) -> None:
        try:
            wallet = wallet_of(find_player(player)) if player else None
        except Refusal as refused:
            raise CommandError(str(refused)) from None
        report = reconcile_payments(wallet)
        run_errands()
        self.stdout.write(f"Checked {report.checked}; {len(report.faults)} failed.")
        if report.faults:
            raise CommandError("\n".join(report.faults))
