from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Player
from tests.support.cast import register
from tests.support.events import Event, do_event_work, people
from tournaments.models import Act, Entry, Tournament

EVENTS = "/admin/tournaments/tournament"


@pytest.fixture
def organiser(client, charlie):
    Player.objects.filter(pk=charlie.pk).update(is_staff=True)
    charlie.groups.add(Group.objects.get(name="Organisers"))
    client.force_login(charlie)
    return charlie


def submit(client, address, **changes):
    """Sends the form as the page filled it in, but for `changes`."""
    form = client.get(address).context["adminform"].form
    values = {field.name: field.value() for field in form if field.value() is not None}
    return client.post(address, values | changes)


def add(client, **changes):
    return submit(client, f"{EVENTS}/add/", **{"name": "Spring Cup", **changes})


def upload(client, event, content):
    return client.post(
        f"{EVENTS}/{event.id}/import/", {"file": SimpleUploadedFile("list.csv", content)}
    )


def test_a_name_is_all_that_an_organiser_must_fill_in(client, organiser):
    assert "Up to" in client.get(f"{EVENTS}/add/").text
    assert add(client, prizes="100, 50").status_code == 302
    event = Tournament.objects.get()
    assert (event.organiser, event.status, event.prizes) == (organiser, "open", [100, 50])
    assert event.approved_prizes == 0


def test_the_chosen_games_options_and_maps_are_kept_through_an_edit(client, organiser):
    add(client, game_name="tactics", tactics_map="Rift; open", ultimate_variant="classic")
    event = Tournament.objects.get()
    submit(client, f"{EVENTS}/{event.pk}/change/", name="Summer Cup")
    event.refresh_from_db()
    assert (event.name, event.maps, event.options) == ("Summer Cup", ["rift", "open"], {})
    assert event.acts.first().what == "Changed: name"


@pytest.mark.parametrize(("day", "hour_in_utc"), [("2137-03-30", 17), ("2137-03-31", 16)])
def test_a_start_is_in_the_organisers_zone_across_a_clock_change(
    client, organiser, day, hour_in_utc
):
    add(client, starts_at=f"{day}T18:00", time_zone="Europe/Berlin")
    event = Tournament.objects.get()
    assert event.starts_at == datetime.fromisoformat(day).replace(hour=hour_in_utc, tzinfo=UTC)
    assert f'value="{day}T18:00:00"' in client.get(f"{EVENTS}/{event.pk}/change/").text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"starts_at": "2137-03-31T02:30", "time_zone": "Europe/Berlin"}, "clocks skip it"),
        ({"starts_at": "2137-10-27T02:30", "time_zone": "Europe/Berlin"}, "comes twice"),
        ({"starts_at": "2020-01-01T10:00"}, "has passed"),
        ({"opens_at": "2199-01-01T10:00"}, "must open before"),
        ({"prizes": "1,000"}, "not a whole number"),
        ({"game_name": "tactics", "tactics_map": "moon"}, "no map “moon”"),
        ({"game_name": "laundry", "laundry_target": "60"}, "unrated"),
        ({"capacity": "1", "turn_seconds": ""}, "greater than or equal to 2"),
    ],
)
def test_a_bad_plan_is_a_form_error(client, organiser, changes, words):
    assert words in str(add(client, **changes).context["errors"])
    assert not Tournament.objects.exists()


def test_the_estimate_follows_the_form(client, organiser):
    figures = {"game_name": "laundry", "playoff_size": 0, "best_of": 1, "turn_seconds": 60}
    figures |= {"break_seconds": 60, "capacity": 800, "format": "swiss"}
    assert "11 rounds" in client.get(f"{EVENTS}/estimate/", figures).json()["text"]
    assert client.get(f"{EVENTS}/estimate/").json()["text"] == "–"


def test_what_entrants_agreed_to_cannot_be_changed_under_them(client, organiser, alice, bob):
    event = Event([alice, bob], organiser, fee=10, prizes=[20])
    address = f"{EVENTS}/{event.id}/change/"
    submit(client, address, fee=40, capacity=10)
    submit(client, address, prizes="5")
    event.next_round()
    submit(client, address, best_of=5, break_seconds=5)
    row = event.row
    assert (row.fee, row.prizes, row.best_of, row.status) == (10, [20], 1, "swiss")
    assert (row.capacity, row.break_seconds) == (10, 5)


def test_an_organiser_sees_only_their_own_events_and_no_wallets(client, organiser, staff):
    players = people(4)
    own = Event(people(2), organiser, name="Own Cup", prizes=[5]).next_round()
    other = Event(players, staff, name="Other Cup").next_round().finish_round(players)
    for address in [
        "/admin/",
        f"{EVENTS}/",
        "/admin/tournaments/entry/",
        "/admin/tournaments/pairing/",
    ]:
        page = client.get(address).text
        assert ("Own Cup" in page, "Other Cup" in page) == (True, False)
    for address in [
        f"{EVENTS}/{other.id}/cancel/",
        f"{EVENTS}/{other.id}/import/",
        f"{EVENTS}/{other.id}/standings.csv",
        f"/admin/tournaments/entry/{other.entry(players[0]).pk}/disqualify/",
        f"/admin/tournaments/pairing/{other.pairings()[0].pk}/correct/",
    ]:
        assert client.post(address, {"reason": "Spite", "result": "draw"}).status_code == 404
    for address in [
        "/admin/wallet/wallet/",
        f"{EVENTS}/{own.id}/approve/",
        f"{EVENTS}/{own.id}/delete/",
    ]:
        assert client.get(address).status_code == 403


def test_each_act_asks_for_a_reason_and_is_logged(client, organiser):
    players = people(4)
    event = Event(players, organiser)

    def act(address, **values):
        assert client.get(address).status_code == 200
        client.post(address, {"reason": "Because", **values})
        do_event_work()

    assert client.post(f"{EVENTS}/{event.id}/pause/", {"reason": " "}).context["form"].errors
    for _twice in range(2):
        act(f"{EVENTS}/{event.id}/start/", round=1)
        event.finish_round(players)
    drawn = event.pairings()[0]
    act(f"/admin/tournaments/pairing/{drawn.pk}/correct/", result="draw")
    assert event.table()[drawn.a.player].points == 1
    for name, player in [("withdraw", 0), ("disqualify", 1), ("reinstate", 1)]:
        act(f"/admin/tournaments/entry/{event.entry(players[player]).pk}/{name}/")
    for name in ("pause", "resume", "cancel"):
        act(f"{EVENTS}/{event.id}/{name}/")
    logged = Act.objects.filter(actor=organiser, reason="Because").order_by("pk")
    assert " ".join(each.what.split()[0] for each in logged) == (
        "Started Corrected Withdrew Disqualified Reinstated Paused Resumed Cancelled"
    )
    assert "Reinstated" in client.get(f"{EVENTS}/{event.id}/change/").text


def test_a_result_is_fixed_once_the_playoff_has_built_on_it(client, organiser):
    players = people(4)
    event = Event(players, organiser, playoff_size=4, rounds_wanted=1).finish(players)
    for number, words in [(1, "playoff has started"), (2, "already paired"), (3, "Done")]:
        address = f"/admin/tournaments/pairing/{event.pairings(number)[0].pk}/correct/"
        assert words in client.post(address, {"reason": "A", "result": "0-0"}, follow=True).text


@pytest.mark.parametrize(
    "content",
    [
        "Club;Name\r\nKöln;Zoë\r\n;alice\r\n".encode(),
        "name\nZoë\nAlice\nALICE".encode("utf-8-sig"),
    ],
)
def test_an_import_is_previewed_and_charges_nobody(client, organiser, alice, content):
    zoe, event = register("Zoë"), Event(organiser=organiser, fee=60, entry_code="club")
    preview = upload(client, event, content)
    assert (preview.context["players"], Entry.objects.count()) == ([zoe.pk, alice.pk], 0)
    client.post(f"{EVENTS}/{event.id}/import/", {"players": f"{zoe.pk},{alice.pk}"})
    assert set(event.table()) == {zoe, alice}
    sheet = client.get(f"{EVENTS}/{event.id}/standings.csv").content
    assert "Everyone in the file is entered already" in upload(client, event, sheet).text


def test_there_is_never_half_an_import(client, organiser, alice, bob, guest):
    event = Event(organiser=organiser, capacity=2)
    preview = upload(client, event, f"name\nAlice\n<b>Nobody\n{guest}".encode())
    assert [line.number for line in preview.context["lines"]] == [3, 4]
    assert 'name="players"' not in preview.text
    assert "<b>Nobody" not in preview.text
    assert "No line is a header" in upload(client, event, b"Alice\nBob").text
    for players in ([alice, guest], [alice, bob, organiser]):
        ids = ",".join(player.pk for player in players)
        assert client.post(f"{EVENTS}/{event.id}/import/", {"players": ids}).status_code == 200
    assert not Entry.objects.exists()
