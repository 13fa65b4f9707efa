"""Attempts, for staff who are asked about a streak or a rating. The admin shows no answer."""

from django.contrib import admin

from accounts.search import SearchedByPlayer
from common.staff.admin_tools import ReadOnly
from puzzles.models import Attempt


@admin.register(Attempt)
class AttemptAdmin(ReadOnly, SearchedByPlayer):
    list_display = ["player", "puzzle_id", "status", "rating_change", "streak_day", "started_at"]
    list_select_related = ["player"]
    ordering = ["-id"]
    fields = ["player", "puzzle", "status", "rating_change", "streak_day", "started_at"]
