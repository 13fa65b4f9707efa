"""A Stripe account. Things happen in it, and each gives the events that Stripe would send; a test
delivers those when it likes. An invoice has no `payments`, and a charge no `invoice`."""

import json
import time
from copy import deepcopy
from uuid import uuid4

from django.utils import timezone

from tests.support.providers.loopback import Reply
from tests.support.providers.stripe_api import ITEM, LIVE_KEY, SECRET_KEY, StripeApi
from tests.support.providers.stripe_buyer import Buyer, metadata_in

WEBHOOK_SECRET = "whsec_gridlock"
MONTH = 30 * 24 * 3600
PREFIXES = {"checkout.session": "cs", "payment_intent": "pi", "invoice_payment": "inpay"}


def now():
    return int(timezone.now().timestamp())


def signature(body, secret=WEBHOOK_SECRET, age=0):
    from stripe import WebhookSignature

    return WebhookSignature.generate_signature_header(body, secret, int(time.time()) - age)


class FakeStripe:
    def __init__(self, loopback, post):
        """`post(path, body, headers)` reaches Gridlock, and gives its response."""
        self.url, self.post = loopback.url, post
        self.objects, self.asked_for, self.events = {}, {}, []
        self.api, self.is_live = StripeApi(self), False
        self.buyer, self.sold_with = Buyer(), {}
        self.settings = {
            "STRIPE_SECRET_KEY": SECRET_KEY,
            "STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET,
            "STRIPE_API_BASE": self.url,
        }
        loopback.answer = lambda call: (self.api.answer if "/v1/" in call.path else self._page)(
            call
        )

    def send(self, event):
        body = json.dumps(event)
        return self.post("/webhooks/stripe", body, {"Stripe-Signature": signature(body)})

    def deliver(self, *events):
        for event in events:
            assert self.send(event).status_code == 200

    def go_live(self):
        """Gives the live key, which sees nothing that was made before."""
        self.is_live = True
        return LIVE_KEY

    def all(self, kind):
        return [each for each in self.objects.values() if each["object"] == kind]

    def make(self, kind, **fields):
        prefix = PREFIXES.get(kind, kind[:3])
        if prefix == "cs":
            prefix += "_live" if self.is_live else "_test"
        made = {"id": f"{prefix}_{uuid4().hex[:14]}", "object": kind}
        self.objects[made["id"]] = (
            made | {"created": now(), "livemode": self.is_live, "metadata": {}} | fields
        )
        return self.objects[made["id"]]

    def event(self, kind, subject):
        self.events.append(self.make("event", type=kind, data={"object": deepcopy(subject)}))
        return self.events[-1]

    def open_session(self, params):
        session = self.make(
            "checkout.session",
            mode=params["mode"],
            status="open",
            payment_status="unpaid",
            amount_total=int(params[f"{ITEM}[price_data][unit_amount]"]),
            client_reference_id=params.get("client_reference_id"),
            customer=params.get("customer"),
            currency="usd",
            metadata=metadata_in(params, "metadata"),
            payment_intent=None,
            subscription=None,
        )
        session["url"] = f"{self.url}/pay/{session['id']}"
        self.asked_for[session["id"]] = params
        return session

    def session_at(self, url):
        return self.objects[url.rpartition("/")[2]]

    def pay(self, session, *, delayed=False):
        session["customer"] = session["customer"] or self.make("customer")["id"]
        session.update(status="complete", payment_status="unpaid" if delayed else "paid")
        events, params = [], self.asked_for[session["id"]]
        price = int(params[f"{ITEM}[price_data][unit_amount]"])
        session.update(self.buyer.completes(params, price))
        if session["mode"] == "payment":
            intent = self._charge(session["amount_total"], "processing" if delayed else "succeeded")
            session["payment_intent"] = intent["id"]
        else:
            metadata = metadata_in(params, "subscription_data[metadata]")
            subscription = self.make(
                "subscription",
                status="incomplete",
                customer=session["customer"],
                metadata=metadata,
                cancel_at=None,
                cancel_at_period_end=False,
                items={
                    "object": "list",
                    "data": [
                        {
                            "current_period_end": now() + MONTH,
                            "price": {"unit_amount": price},
                        }
                    ],
                },
            )
            session["subscription"] = subscription["id"]
            self.sold_with[subscription["id"]] = params
            events.append(self.event("customer.subscription.created", subscription))
            events += self._bill(subscription, "subscription_create", None if delayed else True)
        return [self.event("checkout.session.completed", session), *events]

    def clear(self, session, *, succeeds):
        """A delayed payment for a pack ends one way or the other."""
        session["payment_status"] = "paid" if succeeds else "unpaid"
        status = "succeeded" if succeeds else "requires_payment_method"
        self.objects[session["payment_intent"]]["status"] = status
        return self.event(
            f"checkout.session.async_payment_{'succeeded' if succeeds else 'failed'}", session
        )

    def expire(self, session):
        session["status"] = "expired"
        return self.event("checkout.session.expired", session)

    def renew(self, subscription_id, *, succeeds=True):
        """With `succeeds=None` the period moves on, and its invoice is still to be paid."""
        subscription = self.objects[subscription_id]
        subscription["items"]["data"][0]["current_period_end"] += MONTH
        return self._bill(subscription, "subscription_cycle", succeeds)

    def pay_invoice(self, invoice):
        cents = invoice["amount_due"]
        invoice.update(status="paid", amount_paid=cents, status_transitions={"paid_at": now()})
        params = self.sold_with[invoice["parent"]["subscription_details"]["subscription"]]
        intent = self._charge(cents)
        intent["presentment_details"] = self.buyer.sees(params, cents)
        payment = {"type": "payment_intent", "payment_intent": intent["id"]}
        self.make("invoice_payment", invoice=invoice["id"], status="paid", payment=payment)
        return self.event("invoice.paid", invoice)

    def forecast(self, subscription_id):
        """Some days before a renewal. The invoice does not exist yet, and so has no id."""
        cents = self.objects[subscription_id]["items"]["data"][0]["price"]["unit_amount"]
        invoice = self.buyer.is_billed(self.sold_with[subscription_id], cents)
        parent = {"subscription_details": {"subscription": subscription_id}}
        return self.event("invoice.upcoming", invoice | {"object": "invoice", "parent": parent})

    def warn_of_fraud(self, intent_id):
        warning = self.make(
            "radar.early_fraud_warning",
            actionable=True,
            fraud_type="made_with_stolen_card",
            charge=self.objects[intent_id]["latest_charge"],
            payment_intent=intent_id,
        )
        return self.event("radar.early_fraud_warning.created", warning)

    def void_invoice(self, invoice):
        """The first bank debit failed. The subscription stays active."""
        failed = self.event("invoice.payment_failed", invoice)
        invoice["status"] = "void"
        return [failed, self.event("invoice.voided", invoice)]

    def invoice_address(self, invoice):
        """It expires, so each reading gives another."""
        return f"{self.url}/receipt/{invoice['id']}?issued={now()}"

    def change(self, subscription_id, **fields):
        self.objects[subscription_id].update(fields)
        verb = "deleted" if fields.get("status") == "canceled" else "updated"
        return self.event(f"customer.subscription.{verb}", self.objects[subscription_id])

    def refund(self, intent_id, cents, metadata=None):
        charge = self.objects[self.objects[intent_id]["latest_charge"]]
        charge["amount_refunded"] += cents
        refund = self.make(
            "refund",
            amount=cents,
            status="succeeded",
            charge=charge["id"],
            payment_intent=intent_id,
            metadata=metadata or {},
        )
        return [self.event("refund.created", refund), self.event("charge.refunded", charge)]

    def fail_refund(self, refund):
        refund.update(status="failed", failure_reason="expired_or_canceled_card")
        self.objects[refund["charge"]]["amount_refunded"] -= refund["amount"]
        return self.event("refund.failed", refund)

    def dispute(self, intent_id, status="needs_response"):
        dispute = self.make(
            "dispute",
            payment_intent=intent_id,
            status=status,
            amount=self.objects[intent_id]["amount"],
        )
        verbs = ["created"] if status.startswith("warning") else ["created", "funds_withdrawn"]
        return [self.event(f"charge.dispute.{verb}", dispute) for verb in verbs]

    def close_dispute(self, status, dispute=None):
        """Even a loss reinstates the part that had been refunded already."""
        dispute = dispute or self.all("dispute")[-1]
        dispute["status"] = status
        charge = self.objects[self.objects[dispute["payment_intent"]]["latest_charge"]]
        is_reinstated = status == "won" or (status == "lost" and charge["amount_refunded"])
        verbs = ["closed", "funds_reinstated"] if is_reinstated else ["closed"]
        return [self.event(f"charge.dispute.{verb}", dispute) for verb in verbs]

    def _charge(self, cents, status="succeeded"):
        intent = self.make("payment_intent", amount=cents, status=status)
        receipt = f"{self.url}/receipt/{intent['id']}"
        charge = self.make(
            "charge",
            amount=cents,
            amount_refunded=0,
            payment_intent=intent["id"],
            receipt_url=receipt,
        )
        intent["latest_charge"] = charge["id"]
        return intent

    def _bill(self, subscription, reason, succeeds=True):
        item = subscription["items"]["data"][0]
        cents, end = item["price"]["unit_amount"], item["current_period_end"]
        details = {"subscription": subscription["id"], "metadata": subscription["metadata"]}
        line = {
            "period": {"start": end - MONTH, "end": end},
            "parent": {"subscription_item_details": {"proration": False}},
        }
        invoice = self.make(
            "invoice",
            status="open",
            billing_reason=reason,
            customer=subscription["customer"],
            subtotal=cents,
            **self.buyer.is_billed(self.sold_with[subscription["id"]], cents),
            amount_paid=0,
            period_end=now(),
            parent={"type": "subscription_details", "subscription_details": details},
            lines={"object": "list", "data": [line]},
        )
        invoice["hosted_invoice_url"] = self.invoice_address(invoice)
        subscription["latest_invoice"] = invoice["id"]
        if succeeds is False:
            failed = self.event("invoice.payment_failed", invoice)
            return [failed, self.change(subscription["id"], status="past_due")]
        paid = [self.pay_invoice(invoice)] if succeeds else []
        return [*paid, self.change(subscription["id"], status="active")]

    def _page(self, call):
        """What a buyer's browser sees."""
        if call.method == "POST":
            session = self.session_at(call.path)
            self.deliver(*self.pay(session))
            return Reply("", 303, {"Location": self.asked_for[session["id"]]["success_url"]})
        form = '<form method="post"><button>Pay</button></form>'
        return Reply(form if call.path.startswith("/pay/") else "<h1>Receipt from Stripe</h1>")
