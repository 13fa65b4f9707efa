from django.contrib.sessions.backends.db import SessionStore
from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import start_guest


class GuestsView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        session = SessionStore()
        guest = start_guest(session, request.META.get("REMOTE_ADDR", ""))
        session.save()
        return Response({**guest.as_json(), "sessionToken": session.session_key}, status=201)


urlpatterns = [path("guests", GuestsView.as_view())]
