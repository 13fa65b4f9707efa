from typing import Any

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.bodies import checked_body
from portal.learning import chapters


class LessonMoveBody(serializers.Serializer[Any]):
    move = serializers.DictField(help_text="An entry of the turn's `validMoves`.")
    earlier = serializers.ListField(
        child=serializers.DictField(),
        default=list,
        help_text="The moves that solved this lesson's earlier tasks, in order.",
    )


class MoveView(APIView):
    permission_classes = [AllowAny]

    def post(self, request: Request, game: str, slug: str) -> Response:
        return Response(chapters.judge(game, slug, **checked_body(request, LessonMoveBody)))


class PreviewView(APIView):
    permission_classes = [AllowAny]

    def post(self, request: Request, game: str, slug: str) -> Response:
        board = chapters.preview(game, slug, **checked_body(request, LessonMoveBody))
        return Response({"board": board})
