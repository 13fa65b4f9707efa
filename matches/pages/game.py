from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.identity import player_of
from matches.snapshots import read_snapshot
from matches.turns import turn_for


def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    snapshot = read_snapshot(game_id)
    turn = turn_for(snapshot, snapshot.seat_for(player_of(request)))
    return render(request, "base.html", {"turn": turn})
