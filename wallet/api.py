from typing import Any

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from wallet.ledger.balances import history_of
from wallet.models import AdSlot, Transfer
from wallet.rewards import ads
from wallet.rewards.daily import claim_daily
from wallet.summary import summary_of
from wallet.wording import in_words


class WalletView(APIView):
    def get(self, request: Request) -> Response:
        return Response(summary_of(caller(request)).as_json())


class HistoryView(APIView):
    def get(self, request: Request) -> Response:
        page = history_of(caller(request), request.query_params.get("cursor"))
        return Response(
            {"history": [line_as_json(transfer) for transfer in page.rows], "next": page.next}
        )


class DailyView(APIView):
    def post(self, request: Request) -> Response:
        player = caller(request)
        amount = claim_daily(player)
        return Response({"amount": amount, **summary_of(player).as_json()}, status=201)


class AdSlotsView(APIView):
    def post(self, request: Request) -> Response:
        slot = ads.reserve_slot(caller(request), request.headers.get("Idempotency-Key", ""))
        return Response(_slot(slot), status=201)


class AdSlotView(APIView):
    def get(self, request: Request, token: str) -> Response:
        return Response(_slot(ads.find_slot(caller(request), token)))

    def delete(self, request: Request, token: str) -> Response:
        ads.release_slot(caller(request), token)
        return Response(status=204)


def _slot(slot: AdSlot) -> dict[str, Any]:
    return {"token": slot.token, "status": slot.status.value, "expiresAt": slot.expires_at}


def line_as_json(transfer: Transfer) -> dict[str, Any]:
    return {
        "id": str(transfer.pk),
        "kind": transfer.kind,
        "amount": transfer.amount,
        "label": in_words(transfer),
        "link": transfer.link or None,
        "time": transfer.created_at,
    }


urlpatterns = [
    path("wallet", WalletView.as_view()),
    path("wallet/history", HistoryView.as_view()),
    path("wallet/daily", DailyView.as_view()),
    path("wallet/ad-slots", AdSlotsView.as_view()),
    path("wallet/ad-slots/<slug:token>", AdSlotView.as_view()),
]
