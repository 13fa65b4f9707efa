from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.players import find_player
from common.background.due import without_nudges
from common.errors import Refusal
from wallet.models import Product, ProviderEvent
from wallet.store.incoming.simulating import KINDS, check_is_local, simulate
from wallet.summary import summary_of


class Command(BaseCommand):
    help = "Sends what a provider would of a purchase, renewal, refund or ad. Local mode only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=KINDS)
        parser.add_argument("--player", required=True, help="a name or an id")
        parser.add_argument("--product", help="a product's code; by default, the cheapest")
        parser.add_argument("--store", default="", help="such as app_store or play_store")

    def handle(
        self, *args: Any, what: str, player: str, product: str | None, store: str, **options: Any
    ) -> None:
        if what == "ad" and (product or store):
            raise CommandError("An ad has no product and no store.")
        try:
            check_is_local()
            person = find_player(player)
            # The server is another process, and its sweeps find whatever is due.
            with without_nudges():
                events = simulate(what, person, product=_product(product), store=store)
        except Refusal as refused:
            raise CommandError(str(refused)) from None
        for event in events:
            if event.status != ProviderEvent.Status.DONE:
                raise CommandError(f"{event} waits for staff. {event.note}")
            self.stdout.write(f"{event}. {event.note}")
        wallet = summary_of(person).as_json()
        debt = f", and owes {wallet['debt']}" if wallet["debt"] else ""
        self.stdout.write(f"{person} has {wallet['balance']} credits{debt}.")


def _product(code: str | None) -> Product | None:
    products = {each.code: each for each in Product.objects.all()}
    if code is not None and code not in products:
        raise CommandError(f"The products are: {', '.join(products)}.")
    return products.get(code or "")
