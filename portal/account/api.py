from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.recent_sign_in import recent_caller
from portal.account.deletion import delete_account
from portal.account.export import export_response


class MeView(APIView):
    def get(self, request: Request) -> Response:
        me = caller(request)
        return Response({**me.as_json(), "email": me.email or None, "joinedAt": me.date_joined})

    def delete(self, request: Request) -> Response:
        delete_account(recent_caller(request))
        return Response(status=204)


class ExportView(APIView):
    def get(self, request: Request) -> HttpResponseBase:
        return export_response(recent_caller(request))
