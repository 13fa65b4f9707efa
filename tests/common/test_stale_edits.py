"""An edit from a page that has gone out of date undoes nobody's change, and claims no success."""

import threading

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.urls import reverse

from accounts.models import Agent, Player
from gateway.agents import change_agent
from portal.models import SitePage
from tests.support.cast import register
from tests.support.forms import Form, browser
from tests.support.races import race
from tournaments.entering.entries import join
from tournaments.models import Tournament
from wallet.models import Product, Tariff

EVENTS = "/admin/tournaments/tournament"


def editing(staff, row):
    page = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return Form(browser(staff), page, "_save")


def save_again(form, refused):
    return Form(form.client, form.action, "_save", page=refused).send()


@pytest.fixture
def event(staff):
    Form(browser(staff), f"{EVENTS}/add/", "fee").send(name="Cup", fee=5, prizes="10, 5")
    return Tournament.objects.get()


def test_a_fee_changed_as_the_first_entry_is_made_is_refused_with_the_reason(staff, event, alice):
    form = editing(staff, event)
    join(event.pk, alice, pay=5)
    refused = form.send(fee=20, name="Big Cup")
    assert refused.status_code == 200
    assert "can no longer be changed. Somebody has entered" in refused.text
    assert list(Tournament.objects.values_list("name", "fee")) == [("Cup", 5)]
    assert save_again(form, refused).status_code == 302
    assert list(Tournament.objects.values_list("name", "fee")) == [("Big Cup", 5)]


def test_an_edit_that_leaves_alone_what_has_become_fixed_is_saved(staff, event, alice):
    form = editing(staff, event)
    join(event.pk, alice, pay=5)
    assert form.send(name="Big Cup").status_code == 302
    Tournament.objects.update(status=Tournament.Status.CANCELLED)
    assert form.send(name="Big Cup", description="Sorry").status_code == 302
    assert "The tournament is over" in form.send(name="Big Cup", prizes="50").text


def test_renaming_a_player_does_not_give_back_powers_taken_meanwhile(staff, alice):
    Player.objects.filter(pk=alice.pk).update(is_staff=True)
    alice.groups.add(Group.objects.get(name="Organisers"))
    form = editing(staff, alice)
    Player.objects.filter(pk=alice.pk).update(is_staff=False)
    alice.groups.clear()
    refused = form.send(username="Alicia")
    assert "changed to “no” after you opened" in refused.text
    assert save_again(form, refused).status_code == 302
    alice.refresh_from_db()
    assert (alice.name, alice.is_staff, alice.groups.count()) == ("Alicia", False, 0)


def test_two_edits_of_one_price_meet_and_the_second_can_insist(staff):
    tariff = Tariff.objects.get_or_create(pk=1)[0]
    mine, theirs = editing(staff, tariff), editing(staff, tariff)
    assert theirs.send(utility_price=7).status_code == 302
    refused = mine.send(utility_price=8)
    assert ("changed to “7”" in refused.text, Tariff.current().utility_price) == (True, 7)
    save_again(mine, refused)
    assert Tariff.current().utility_price == 8


def test_a_groups_permissions_a_page_and_a_product_are_guarded_too(staff):
    browser(staff).get("/admin/portal/sitepage/")
    rows = [Group.objects.get(name="Organisers"), SitePage.objects.first(), Product.objects.first()]
    forms = [editing(staff, row) for row in rows]
    assert [form.send().status_code for form in forms] == [302] * 3
    forms = [editing(staff, row) for row in rows]
    rows[0].permissions.add(Permission.objects.get(codename="view_tariff"))
    SitePage.objects.update(text="New terms")
    Product.objects.update(is_on_sale=False)
    assert all("after you opened the page" in form.send().text for form in forms)


def test_a_damaged_record_of_what_was_shown_saves_nothing(staff, alice):
    assert "out of date" in editing(staff, alice).send(username="Alicia", _shown="x").text


def test_an_owner_does_not_undo_what_their_agent_set_meanwhile(alice):
    agent = register("December", alice)
    form = Form(browser(alice), f"/agents/{agent.pk}", "maxGames")
    change_agent(agent.pk, {"maxGames": 3})
    assert "changed to “3”" in form.send(action="settings", acceptChallenges="on").text
    assert Agent.objects.get().max_games == 3
    assert Form(form.client, form.action, "maxGames").send(action="settings").status_code == 302


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_password_changed_during_a_rename_is_not_put_back(staff, alice, monkeypatch):
    form, players = editing(staff, alice), admin.site.get_model_admin(Player)
    has_read, has_changed, save = threading.Event(), threading.Event(), players.save_model

    def save_after_the_other(*arguments):
        has_read.set()
        while not has_changed.wait(0.01):
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
                )
                if cursor.fetchone():
                    break
        save(*arguments)

    def change_password():
        assert has_read.wait(60)
        Player.objects.filter(pk=alice.pk).update(password="new")
        has_changed.set()

    monkeypatch.setattr(players, "save_model", save_after_the_other)
    race(lambda: form.send(username="Alicia"), change_password)
    alice.refresh_from_db()
    assert (alice.name, alice.password) == ("Alicia", "new")
