from django.contrib.sessions.backends.db import SessionStore
from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.guests import start_guest


class GuestsView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        session = SessionStore()
        guest = start_guest(session, request.META.get("REMOTE_ADDR", ""))
        session.save()
        return Response({**guest.as_json(), "sessionToken": session.session_key}, status=201)


class MeView(APIView):
    def get(self, request: Request) -> Response:
        me = caller(request)
        return Response({**me.as_json(), "email": me.email or None, "joinedAt": me.date_joined})


urlpatterns = [path("guests", GuestsView.as_view()), path("me", MeView.as_view())]
