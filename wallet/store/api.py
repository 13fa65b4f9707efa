"""All that an app's store screen needs."""

from typing import Any

from django.conf import settings
from django.urls import path, reverse
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from common.api import fields
from common.api.bodies import checked_body
from wallet.models import Product, Tariff
from wallet.registry import ad_provider, providers
from wallet.store import checkout, records
from wallet.store.reconciling import sync_wallet
from wallet.store.refund_requests import LONGEST_REASON, ask_for_refund
from wallet.store.shapes import order_as_json, product_as_json, purchase_as_json, request_as_json
from wallet.summary import summary_of


class CheckoutBody(serializers.Serializer[Any]):
    product = fields.Text(max_length=50, help_text="A product's `code`.")


class RefundRequestBody(serializers.Serializer[Any]):
    reason = fields.Text(max_length=LONGEST_REASON, allow_blank=True, default="")


class ProductsView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request) -> Response:
        pages = {"termsUrl": "terms", "refundPolicyUrl": "refunds", "privacyUrl": "privacy"}
        return Response(
            {
                "products": [
                    product_as_json(each) for each in Product.objects.filter(is_on_sale=True)
                ],
                "providers": {
                    **{
                        name: it.is_on() for name, it in providers().items() if it.reports_purchases
                    },
                    "ads": ad_provider() is not None,
                },
                "adReward": Tariff.current().ad_reward,
                **{key: settings.GRIDLOCK_URL + reverse(name) for key, name in pages.items()},
            }
        )


class CheckoutView(APIView):
    def post(self, request: Request) -> Response:
        code = checked_body(request, CheckoutBody)["product"]
        return Response({"url": checkout.start_checkout(caller(request), code)})


class BillingPortalView(APIView):
    def post(self, request: Request) -> Response:
        return Response({"url": checkout.open_billing_portal(caller(request))})


class SyncView(APIView):
    def post(self, request: Request) -> Response:
        sync_wallet(caller(request))
        return Response(summary_of(caller(request)).as_json())


class PurchasesView(APIView):
    def get(self, request: Request) -> Response:
        player, cursor = caller(request), request.query_params.get("cursor")
        page = records.purchases_of(player, cursor)
        unpaid = [] if cursor else records.unpaid_orders(player.pk)
        rows = [*map(order_as_json, unpaid), *map(purchase_as_json, page.rows)]
        return Response({"purchases": rows, "next": page.next})


class RefundRequestView(APIView):
    def post(self, request: Request, purchase_id: str) -> Response:
        reason = checked_body(request, RefundRequestBody)["reason"]
        return Response(
            request_as_json(ask_for_refund(caller(request), purchase_id, reason)), status=201
        )


urlpatterns = [
    path("wallet/products", ProductsView.as_view()),
    path("wallet/checkout", CheckoutView.as_view()),
    path("wallet/billing-portal", BillingPortalView.as_view()),
    path("wallet/sync", SyncView.as_view()),
    path("wallet/purchases", PurchasesView.as_view()),
    path("wallet/purchases/<slug:purchase_id>/refund-request", RefundRequestView.as_view()),
]
