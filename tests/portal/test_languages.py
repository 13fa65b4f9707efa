import ast
import re
import shutil
import subprocess

import pytest
from django.utils import translation
from django.utils.translation.template import templatize
from pytest_django.asserts import assertContains, assertNotContains

import engine
from ratings.models import Verdict
from tests.support.catalogues import LOCALE, OTHER_LANGUAGES, messages_in, untranslated
from tests.support.games import practice
from tests.support.server import ROOT

SPANISH = {"Accept-Language": "es-AR,es;q=0.9,en;q=0.5"}
MESSAGE = re.compile(r"""(?:\bn?gettext|\b_)\(\s*u?("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
GAME_PAGE = {
    "djangojs": [
        *(f"static/{folder}/*.js" for folder in ("game", "review", "js", "site", *engine.games)),
        *("static/notifications/offer.js", "static/watch/clip.js"),
    ],
    "django": [
        *("templates/base.html", "templates/site/header.html", "templates/matches/game*.html"),
        *("templates/ratings/verdict.html", "templates/notifications/off*.html"),
        *("templates/notifications/mail.txt", "templates/tournaments/entrant_bar.html"),
        *("templates/watch/clip.html", "ratings/pages/verdict.py"),
    ],
}


@pytest.mark.parametrize("source", sorted(LOCALE.rglob("*.po")), ids=lambda path: path.stem)
def test_each_compiled_catalogue_matches_its_source(source, tmp_path):
    if not shutil.which("msgfmt"):
        pytest.skip("needs GNU gettext")
    subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "fresh.mo", source], check=True)
    committed = messages_in(source.with_suffix(".mo"))
    assert committed == messages_in(tmp_path / "fresh.mo"), "Run `make translations`."
    left = subprocess.check_output(["msgattrib", "--untranslated", source], text=True)
    assert not left, "Run `make translations`."


@pytest.mark.parametrize("domain", GAME_PAGE)
@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_every_language_has_the_whole_game_page(language, domain):
    code = "".join(
        path.read_text() if path.suffix in (".js", ".py") else templatize(path.read_text())
        for pattern in GAME_PAGE[domain]
        for path in ROOT.glob(pattern)
    )
    wanted = {ast.literal_eval(literal) for literal in MESSAGE.findall(code)}
    assert "Resign" in wanted
    assert untranslated(wanted, language, domain) == set(), (
        "Run `make messages`, and translate these."
    )


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_every_language_says_why_a_match_went_unrated(language):
    assert untranslated(map(str, Verdict.Unrated.labels), language) == set()


class TestAPartialLanguage:
    @pytest.fixture(autouse=True)
    def _back_to_english(self, db):
        yield
        translation.deactivate()

    def test_words_a_games_bank(self, alice, client):
        game = practice(alice, bank_seconds=300, increment_seconds=3)
        assertContains(client.get(game.path, headers=SPANISH), "5 minutos cada uno, más 3 segundos")

    def test_is_used_on_the_game_page(self, alice, client):
        page = client.get(practice(alice, game="laundry").path, headers=SPANISH)
        assertContains(page, '<html lang="es">')
        assertContains(page, "Aún no hay jugadas")
        assertContains(page, "/translations.js?language=es")
        assert page["Content-Language"] == "es"

    @pytest.mark.parametrize("path", ["/play", "/accounts/login/", "/api/v1/docs", "/nowhere"])
    def test_is_neither_used_nor_claimed_elsewhere(self, client, path):
        page = client.get(path, headers=SPANISH)
        assert page["Content-Language"] == "en"
        assert '<html lang="en">' in page.text
        assert "/translations.js?language=en" in page.text
        assert "Reglas" not in page.text

    def test_reaches_only_the_scripts_of_a_page_that_is_in_it(self, client):
        assertContains(client.get("/translations.js?language=es"), "Centrifugado")
        for query, headers in (("en", SPANISH), ("../xx", {})):
            scripts = client.get("/translations.js", {"language": query}, headers=headers)
            assertNotContains(scripts, "Centrifugado")

    def test_leaves_the_other_games_words_off_a_games_page(self, alice, client):
        page = client.get(practice(alice, game="ultimate").path, headers=SPANISH)
        assertContains(page, "/translations.js?language=es&amp;game=ultimate")
        scripts = client.get("/translations.js?language=es&game=ultimate")
        assertNotContains(scripts, "Centrifugado")
        # Its own, one that Tactics has too, and the page's.
        for message in ("Gravity", "Anchor", "Resign"):
            assertContains(scripts, f'"{message}":')

    def test_is_used_everywhere_once_it_is_no_longer_listed_as_partial(self, client, settings):
        settings.GRIDLOCK_PARTIAL_LANGUAGES = []
        assertContains(client.get("/play", headers=SPANISH), "Reglas")
