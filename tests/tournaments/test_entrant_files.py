import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from common.errors import Refusal
from tests.support.cast import register
from tests.support.events import Event
from tournaments.entering.imports import enter_free_of_charge
from tournaments.running import controls


def test_the_import_page_refuses_other_encodings_until_one_is_chosen(client, staff):
    agent, event = register("Dvořák"), Event()
    client.force_login(staff)

    def upload(**choice):
        file = SimpleUploadedFile("club.csv", "name\nDvořák".encode("cp1250"))
        address = f"/admin/tournaments/tournament/{event.id}/import/"
        return client.post(address, {"file": file, **choice})

    refused = upload().text
    assert "Line 2: it is not UTF-8" in refused
    assert "choose its encoding below" in refused
    assert upload(encoding="windows-1250").context["players"] == [agent.pk]
    assert upload(encoding="klingon").context["form"].errors


def test_only_its_organiser_imports_and_an_import_lets_the_withdrawn_back(alice, bob, staff):
    event = Event([alice])
    controls.withdraw(event.entry(alice), staff, "Wrong class")
    with pytest.raises(Refusal, match="Only its organiser"):
        enter_free_of_charge(event.id, [alice], bob)
    enter_free_of_charge(event.id, [alice], staff)
    assert (event.entry(alice).status, event.entry(alice).why_out) == ("active", "")
