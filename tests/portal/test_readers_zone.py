"""The server doesn't know the reader's zone. A page leaves it a moment, and a refusal a span."""

import re
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from portal.models import SitePage


def test_a_suspension_is_refused_with_the_time_that_is_left(alice, api):
    until = timezone.now() + timedelta(days=2, hours=3)
    Player.objects.update(suspended_until=until, suspension_reason="Stalling")
    error = api(alice).post("/challenges", {"game": "ultimate"}).json()["error"]
    said = " ".join(error["message"].split())
    assert said == "You are suspended from play for 2 days, 3 hours more. The reason: Stalling"
    assert error["until"] == until.isoformat()


def test_a_profile_and_a_site_page_leave_their_dates_to_the_browser(alice, client):
    SitePage.objects.create(slug="terms", text="Be kind.", edited_at=timezone.now())
    for path, words in ((f"/players/{alice.name}", "Here since"), ("/terms", "Last changed on")):
        assert re.search(f"{words} <time [^>]*data-local", client.get(path).text)
