"""A seat that was taken by the link is free again when its player goes."""

from django.db import transaction

from matches.lifecycle import leave_games
from matches.setup import challenges
from matches.setup.terms import Entrant, Proposal


def table_of_four(host, *named, joined):
    link = challenges.issue_challenge(Entrant(host), named, Proposal("ultimate", 4))
    for player in joined:
        challenges.accept_challenge(player, link.pk, {})
    return link


def seated(api, link):
    table = api().get(f"/challenges/{link.pk}").json()
    return table["status"], [each and each["name"] for each in table["players"]]


def test_the_seat_goes_to_the_next_to_accept(api, alice, bob, charlie, guest):
    link = table_of_four(alice, joined=[bob, charlie])

    assert api(bob).post(f"/challenges/{link.pk}/decline").json()["status"] == "open"

    assert seated(api, link) == ("open", ["Alice", None, "Charlie", None])
    for player in (guest, bob):
        api(player).post(f"/challenges/{link.pk}/accept")
    assert seated(api, link) == ("started", ["Alice", guest.name, "Charlie", "Bob"])


def test_the_page_says_so_however_often_back_out_is_pressed(api, client, alice, bob):
    link = table_of_four(alice, joined=[bob])
    client.force_login(bob)

    for _click in range(2):
        page = client.post(link.get_absolute_url(), {"answer": "decline"}, follow=True)
        assert "Your seat is open again" in page.text

    assert seated(api, link) == ("open", ["Alice", None, None, None])


def test_a_named_player_who_backs_out_still_declines_the_table(api, alice, bob):
    link = table_of_four(alice, bob, joined=[bob])

    assert api(bob).post(f"/challenges/{link.pk}/decline").json()["status"] == "declined"


def test_leaving_the_site_frees_the_seat_too(api, alice, bob):
    link = table_of_four(alice, joined=[bob])

    with transaction.atomic():
        leave_games([bob])

    assert seated(api, link) == ("open", ["Alice", None, None, None])
