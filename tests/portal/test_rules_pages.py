import re
from urllib.parse import urljoin

import pytest
from pytest_django.asserts import assertContains, assertInHTML

import engine
from portal.pages.rulebook import rulebook

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("rules", engine.games.values(), ids=engine.games)


@every_game
def test_every_picture_on_a_rules_page_is_the_engines_own(client, rules):
    url = f"/rules/{rules.name}"
    assertContains(client.get("/rules"), f'href="{url}"')
    sources = re.findall(r'<figure><img [^>]*src="([^"]+)"', client.get(url).text)
    assert len(sources) == rules.rules_text().count("![") > 0
    views = rules.illustrations()
    for source in sources:
        key = source.removeprefix(f"{rules.name}/").removesuffix(".svg")
        assert client.get(urljoin(url, source)).text == rules.picture(views[key])


@every_game
def test_every_entry_of_the_contents_leads_to_a_heading(client, rules):
    page = client.get(f"/rules/{rules.name}")
    assert page.text.count("<h1") == 1
    for heading in page.context["book"].contents:
        assertContains(page, f'href="#{heading.anchor}"')
        assertContains(page, f'id="{heading.anchor}"', count=1)


@every_game
def test_the_text_is_served_as_it_is(client, rules):
    response = client.get(f"/rules/{rules.name}.md")
    assert response["Content-Type"] == "text/markdown; charset=utf-8"
    assert response.text == rules.rules_text()


@pytest.mark.parametrize(
    "path", ["/rules/chess", "/rules/chess.md", "/rules/ultimate/castling.svg", "/covers/chess.svg"]
)
def test_an_unknown_game_or_picture_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_the_plain_rules_are_those_of_the_variant_asked_for(client):
    turn = engine.new_game("ultimate", variant="classic").turn(0)
    address = engine.text(turn | {"rulesUrl": "http://testserver/rules/ultimate.md"}).split()[-1]
    response = client.get(address)
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text == engine.plain_rules(turn)
    assert "27x27" in client.get("/rules/ultimate.txt?players=4").text
    assert "20 turns in a row" in client.get("/rules/laundry.txt?version=1").text


@pytest.mark.parametrize(
    ("query", "status"),
    [("variant=../x", 404), ("players=5", 404), ("players=two", 400), ("seed=1&name=x", 200)],
)
def test_plain_rules_exist_only_for_real_variants(client, db, query, status):
    assert client.get(f"/rules/ultimate.txt?{query}").status_code == status


def test_pictures_that_share_a_paragraph_stand_together_with_captions():
    html = rulebook("![Before <it>](g/a.svg)\n![After](g/b.svg)\n\nSee ![this](g/c.svg).").html
    assert (html.count('class="figures"'), html.count("<figure>")) == (1, 2)
    assertInHTML('<figcaption aria-hidden="true">Before &lt;it&gt;</figcaption>', html)
    assertInHTML('<p>See <img src="g/c.svg" alt="this">.</p>', html)
    assert html.count("<p>") == html.count("</p>") == 1


def test_raw_html_stays_text_and_tables_need_no_inline_style():
    html = rulebook("<script>x</script>\n\n| a |\n| --: |\n| 1 |").html
    assert "<script" not in html
    assert "style=" not in html
    assertInHTML('<td class="align-right">1</td>', html)


def test_headings_that_read_alike_get_their_own_anchors():
    contents = rulebook("# Title\n## Moves\n### `Moves`").contents
    assert contents == [(2, "moves", "Moves"), (3, "moves-1", "Moves")]


def test_an_earlier_version_keeps_its_own_rules_and_pictures(client, db):
    latest, first = (client.get(f"/rules/laundry.md{query}").text for query in ("", "?version=1"))
    assert "`barred`" in latest
    assert "`newLoadIn`" in latest
    assert client.get("/rules/laundry.md?version=2").text == latest
    assert "20 turns in a row" in first
    assert "barred" not in first
    assert "laundry/start.svg?version=1" in client.get("/rules/laundry?version=1").text
    assert client.get("/rules/laundry/start.svg?version=1").status_code == 200
    assert client.get("/rules/laundry/barred.svg?version=1").status_code == 404
    assert client.get("/rules/laundry.md?version=3").status_code == 404
    assert client.get("/rules/laundry.md?version=one").status_code == 400
