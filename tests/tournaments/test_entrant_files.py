from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.cast import register
from tests.support.events import Event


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
