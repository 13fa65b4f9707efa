import json
import re
from io import BytesIO

from PIL import Image


def test_the_manifests_icons_are_as_it_says(client, db):
    address = re.search(r'rel="manifest" href="(.+?)"', client.get("/terms").text)[1]
    icons = client.get(address).json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        picture = Image.open(BytesIO(client.get(icon["src"]).getvalue()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]


def test_the_worker_keeps_all_that_the_offline_page_needs_and_nothing_personal(client, alice):
    script = client.get("/service-worker.js").text
    kept = json.loads(re.match(r"const OFFLINE = (.+);", script)[1])
    page = client.get(kept["page"]).text
    assert set(re.findall(r'(?:src|href)="(.+?)"', page)) == set(kept["files"])
    client.force_login(alice)
    assert client.get(kept["page"]).text == page
