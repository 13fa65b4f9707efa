"""Short ways to use the real services."""

from datetime import timedelta
from io import StringIO
from uuid import uuid4

from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from common.background import heartbeats
from matches.play.outages import account_for_outages
from wallet.ledger.adjusting import adjust
from wallet.ledger.balances import balance_of
from wallet.ledger.spending import spend
from wallet.models import Bucket, Lot, ProviderEvent, Wallet
from wallet.store.buying.checkout import start_checkout
from wallet.summary import summary_of


def give(player, amount, bucket="purchased", days=None, key=None):
    expires_at = timezone.now() + timedelta(days=days) if days else None
    key = key or uuid4().hex
    return adjust(
        player, amount, Bucket(bucket), key=key, reason="test", staff=None, expires_at=expires_at
    )


def pay(player, amount, key=None, reference="game:1", label="Nuke", link="/games/1"):
    spend(player, amount, key=key or uuid4().hex, label=label, link=link, reference=reference)


def remaining(player):
    """What each lot holds, in the order that they were granted."""
    lots = Lot.objects.filter(wallet=player.pk).order_by("id")
    return list(lots.values_list("remaining", flat=True))


def standing(player):
    """The balance and the debt."""
    return balance_of(player), Wallet.objects.get(pk=player.pk).debt


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def check_out(stripe, player, product="credits_100"):
    return stripe.session_at(start_checkout(player, product))


def buy(stripe, player, product="credits_100"):
    """Pays at Stripe, which tells us. Gives the payment intent."""
    stripe.deliver(*stripe.pay(check_out(stripe, player, product)))
    return stripe.all("payment_intent")[-1]["id"]


def last_event():
    return ProviderEvent.objects.latest("id")


def reconcile(*arguments):
    out = StringIO()
    call_command("reconcile_payments", *arguments, stdout=out)
    return out.getvalue()


def be_down(clock, **span):
    """The web's heartbeat stops for so long, and the clocks' sweep then notices."""
    for pause in ({}, span):
        clock.advance(**pause)
        heartbeats.beat(heartbeats.WEB)
        account_for_outages()


def pass_of(player):
    """Its status, and whether it renews."""
    held = summary_of(player).subscription
    return held and (held.status, held.renews)


def refund_form(support, path, **fields):
    """What a browser would send from that page as it is now."""
    hidden = support.get(path).context["form"].hidden_fields()
    sent = {field.name: field.value() or "" for field in hidden}
    return sent | {"how_much": "unspent", "note": "Sorry."} | fields


def letters_about(words):
    return [letter.body for letter in mail.outbox if words in letter.subject]
