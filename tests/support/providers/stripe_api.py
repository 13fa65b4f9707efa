"""The part of Stripe's API that Gridlock calls. It refuses whatever it was not built to take."""

import re
import threading

from tests.support.providers.loopback import Reply

SECRET_KEY = "sk_test_gridlock"
LIVE_KEY = "sk_live_gridlock"
ITEM = "line_items[0]"
SESSION_NEEDS = {
    "mode",
    "success_url",
    "cancel_url",
    f"{ITEM}[quantity]",
    f"{ITEM}[price_data][currency]",
    f"{ITEM}[price_data][unit_amount]",
    f"{ITEM}[price_data][product_data][name]",
}
ASKED = ("terms", "age", "consent")
SESSION_TAKES = {
    "client_reference_id",
    "customer",
    "customer_email",
    "managed_payments[enabled]",
    "metadata[order]",
    *(f"metadata[{name}]" for name in ASKED),
    "adaptive_pricing[enabled]",
    "automatic_tax[enabled]",
    "tax_id_collection[enabled]",
    "customer_update[address]",
    "customer_update[name]",
    "consent_collection[terms_of_service]",
    "custom_text[terms_of_service_acceptance][message]",
    "custom_text[submit][message]",
    f"{ITEM}[price_data][tax_behavior]",
    f"{ITEM}[price_data][product_data][tax_code]",
}
NEEDS_BY_MODE = {"payment": set(), "subscription": {f"{ITEM}[price_data][recurring][interval]"}}
TAKES_BY_MODE = {
    "payment": {"customer_creation", "payment_intent_data[metadata][order]"},
    "subscription": {
        f"subscription_data[metadata][{name}]" for name in ("order", "pricing", *ASKED)
    },
}


class Refused(Exception):
    def __init__(self, message, status=400, type="invalid_request_error", **more):  # noqa: A002
        self.reply = Reply({"error": {"type": type, "message": message, **more}}, status)


def check(params, needs=(), takes=()):
    for name in set(needs) - set(params):
        raise Refused(f"Missing required param: {name}.", param=name)
    for name in set(params) - {*needs, *takes}:
        raise Refused(f"Received unknown parameter: {name}", param=name)


def listed(rows):
    return {"object": "list", "data": list(rows), "has_more": False, "url": "/v1"}


class StripeApi:
    def __init__(self, account):
        self.account = account
        self.calls = []
        self.replies_by_key = {}
        self.is_down = False
        self.refuses = None
        self.manages_payments = False
        self.has_terms_url = True
        self.longest_page = 100
        self.loses_replies_to = None
        self.lock = threading.Lock()

    def answer(self, call):
        self.calls.append(f"{call.method} {call.path}")
        try:
            if self.is_down:
                raise Refused("Something went wrong.", 500, "api_error")
            key = LIVE_KEY if self.account.is_live else SECRET_KEY
            if call.headers["Authorization"] != f"Bearer {key}":
                raise Refused("Invalid API Key provided.", 401)
            if self.refuses:
                raise Refused(self.refuses)
            with self.lock:
                reply = Reply(self._once(call))
        except Refused as refused:
            return refused.reply
        return None if self.calls[-1] == self.loses_replies_to else reply

    def _once(self, call):
        if call.method != "POST":
            return self._route(call)
        key = call.headers["Idempotency-Key"]
        if key not in self.replies_by_key:
            self.replies_by_key[key] = (call.params, self._route(call))
        params, body = self.replies_by_key[key]
        if params != call.params:
            raise Refused("That key was used with other parameters.", type="idempotency_error")
        return body

    def _route(self, call):
        for pattern, handler in {
            "POST checkout/sessions": self._create_session,
            "GET (?:checkout/sessions|subscriptions)/(.+)": self._retrieve,
            "GET payment_intents/(.+)": self._intent,
            "DELETE subscriptions/(.+)": self._cancel,
            "POST subscriptions/(.+)": self._stop_renewal,
            "POST checkout/sessions/(.+)/expire": self._expire,
            "DELETE customers/(.+)": self._delete_customer,
            "POST billing_portal/sessions": self._portal,
            "GET invoices": self._invoices,
            "GET invoices/(.+)": self._invoice,
            "GET disputes": lambda params: self._since("dispute", params),
            "GET radar/early_fraud_warnings": lambda params: self._since(
                "radar.early_fraud_warning", params
            ),
            "GET invoice_payments": self._invoice_payments,
            "GET refunds": self._refunds,
            "POST refunds": self._create_refund,
        }.items():
            if found := re.fullmatch(pattern, f"{call.method} {call.path.removeprefix('/v1/')}"):
                return handler(call.params, *found.groups())
        raise Refused("Unrecognized request URL.", 404)

    def _find(self, object_id, param="id"):
        found = self.account.objects.get(object_id)
        if found is None or found["livemode"] != self.account.is_live:
            raise Refused(
                f"No such object: '{object_id}'",
                404 if param == "id" else 400,
                code="resource_missing",
                param=param,
            )
        return found

    def _since(self, kind, params):
        """Newest first, a page at a time."""
        check(params, takes=["created[gte]", "limit", "starting_after"])
        rows = [
            each
            for each in reversed(self.account.all(kind))
            if each["created"] >= int(params.get("created[gte]", 0))
            and each["livemode"] == self.account.is_live
        ]
        if "starting_after" in params:
            rows = rows[rows.index(self._find(params["starting_after"])) + 1 :]
        size = min(int(params.get("limit", 10)), self.longest_page)
        return listed(rows[:size]) | {"has_more": len(rows) > size}

    def _create_session(self, params):
        mode = params.get("mode")
        check(params, SESSION_NEEDS | NEEDS_BY_MODE[mode], SESSION_TAKES | TAKES_BY_MODE[mode])
        if self.manages_payments and params.get("managed_payments[enabled]") != "false":
            raise Refused("The product tax code is missing, and Managed Payments needs one.")
        if "customer" in params:
            self._find(params["customer"], "customer")
            if {"customer_email", "customer_creation"} & set(params):
                raise Refused("You may only specify one of these parameters.")
        if int(params[f"{ITEM}[price_data][unit_amount]"]) < 50:
            raise Refused("The total must be at least $0.50.", code="amount_too_small")
        self._check_selling(params)
        return self.account.open_session(params)

    def _check_selling(self, params):
        if "consent_collection[terms_of_service]" in params and not self.has_terms_url:
            raise Refused("You cannot collect consent to your terms of service with no URL set.")
        if any(len(text) > 1200 for name, text in params.items() if "custom_text" in name):
            raise Refused("Custom text has 1200 characters at most.")
        for feature, field in [("automatic_tax", "address"), ("tax_id_collection", "name")]:
            may_update = params.get(f"customer_update[{field}]") == "auto"
            if may_update and "customer" not in params:
                raise Refused("customer_update needs a customer.")
            if "customer" in params and f"{feature}[enabled]" in params and not may_update:
                raise Refused(f"{feature} needs customer_update[{field}] to be auto.")

    def _retrieve(self, params, object_id):
        check(params)
        return self._find(object_id)

    def _intent(self, params, intent_id):
        check(params, takes=["expand[0]"])
        intent = self._find(intent_id)
        return intent | {name: self._find(intent[name]) for name in params.values()}

    def _cancel(self, params, subscription_id):
        check(params)
        if self._find(subscription_id)["status"] == "canceled":
            raise Refused("That subscription is already canceled.")
        self.account.change(subscription_id, status="canceled")
        return self._find(subscription_id)

    def _stop_renewal(self, params, subscription_id):
        check(params, ["cancel_at_period_end"])
        if self._find(subscription_id)["status"] == "canceled":
            raise Refused("A canceled subscription can't be updated.")
        stops = params["cancel_at_period_end"] == "true"
        self.account.change(subscription_id, cancel_at_period_end=stops)
        return self._find(subscription_id)

    def _expire(self, params, session_id):
        check(params)
        if self._find(session_id)["status"] != "open":
            raise Refused("Only an open session can be expired.")
        return self.account.expire(self._find(session_id))["data"]["object"]

    def _delete_customer(self, params, customer_id):
        """Its subscriptions end with it."""
        check(params)
        customer = self._find(customer_id)
        for each in self.account.all("subscription"):
            if each["customer"] == customer_id and each["status"] != "canceled":
                self.account.change(each["id"], status="canceled")
        self.account.event("customer.deleted", self.account.objects.pop(customer_id))
        return {"id": customer["id"], "object": "customer", "deleted": True}

    def _portal(self, params):
        check(params, ["customer", "return_url"])
        customer = self._find(params["customer"], "customer")
        return {
            "object": "billing_portal.session",
            "url": f"{self.account.url}/portal/{customer['id']}",
        }

    def _invoice(self, params, invoice_id):
        invoice = self._retrieve(params, invoice_id)
        return invoice | {"hosted_invoice_url": self.account.invoice_address(invoice)}

    def _invoices(self, params):
        check(params, ["subscription"], ["status", "limit"])
        self._find(params["subscription"], "subscription")
        return listed(
            invoice
            for invoice in reversed(self.account.all("invoice"))
            if invoice["parent"]["subscription_details"]["subscription"] == params["subscription"]
            and invoice["status"] == params.get("status", invoice["status"])
        )

    def _invoice_payments(self, params):
        payments = self.account.all("invoice_payment")
        if "invoice" in params:
            check(params, ["invoice"])
            invoice = self._find(params["invoice"], "invoice")
            return listed(each for each in payments if each["invoice"] == invoice["id"])
        check(params, ["payment[type]", "payment[payment_intent]"])
        intent = params["payment[payment_intent]"]
        return listed(each for each in payments if each["payment"]["payment_intent"] == intent)

    def _refunds(self, params):
        if "payment_intent" not in params:
            return self._since("refund", params)
        check(params, ["payment_intent"], ["limit"])
        intent = self._find(params["payment_intent"], "payment_intent")["id"]
        return listed(
            each for each in self.account.all("refund") if each["payment_intent"] == intent
        )

    def _create_refund(self, params):
        check(params, ["payment_intent", "amount"], ["reason", "metadata[request]"])
        charge = self._find(self._find(params["payment_intent"], "payment_intent")["latest_charge"])
        if not 0 < int(params["amount"]) <= charge["amount"] - charge["amount_refunded"]:
            raise Refused("The refund is greater than the unrefunded amount on the charge.")
        metadata = {"request": params["metadata[request]"]}
        events = self.account.refund(params["payment_intent"], int(params["amount"]), metadata)
        return events[0]["data"]["object"]
