"""Refusals, history and wallet labels follow Accept-Language, and nothing else changes with it."""

import re
from random import Random

import pytest
from django.core import mail
from django.test import Client
from django.utils import translation

import engine
from common.api.routes import all_routes
from engine.laundry.constants import SHAPES
from engine.tactics import constants as tactics
from engine.ultimate import constants as ultimate
from engine.ultimate.names import special_name
from matches.play.causes import Cause
from matches.play.translated_history import history_in, phrases_of
from tests.support import sentences
from tests.support.api import Api
from tests.support.cast import PASSWORD
from tests.support.catalogues import OTHER_LANGUAGES, untranslated
from tests.support.games import practice, standard
from tests.support.streams import stream
from toolkit.endings import with_causes
from wallet import labels
from wallet.models import Transfer
from wallet.wording import translated

SPANISH = "es-AR,es;q=0.9,en;q=0.5"
HOW = "Run `make messages`, translate these, and run `make translations`."
every_language = pytest.mark.parametrize("language", OTHER_LANGUAGES)


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    translation.deactivate()


def words_in(text):
    return set(re.findall(r"\b[a-z][a-z_:-]{2,}\b", text.lower()))


class TestNothingIsLeftInEnglish:
    @every_language
    def test_of_a_refusal(self, language):
        found = sentences.refusals()
        marked = {each.text for each in found if each.is_marked}
        assert {"That name is taken.", "It is not your turn.", "give it once."} <= marked
        assert untranslated(marked, language) == set(), HOW
        bare = {each for each in found if not each.is_marked and re.search(r"\w\w \w", each.text)}
        assert bare == set(), "Wrap these in gettext."

    @every_language
    def test_of_what_a_body_s_field_refuses(self, language):
        bodies = {route.serializer for route in all_routes().values()} - {None}

        def messages_in(language):
            with translation.override(language):
                fields = [field for body in bodies for field in body().fields.values()]
                return {str(said) for field in fields for said in field.error_messages.values()}

        assert "This field is required." in messages_in("en")
        assert messages_in("en") & messages_in(language) == set()

    @every_language
    def test_of_news_and_notifications(self, language):
        modules = ["notifications.delivery.news", "notifications.delivery.mail"]
        modules += [f"tournaments.news.{each}" for each in ("item", "entrants", "rounds", "start")]
        wanted = sentences.marked_in(modules)
        assert {"Your move", "You are in."} <= wanted
        assert untranslated(wanted, language) == set(), HOW

    @every_language
    def test_of_a_wallet_label(self, language):
        found = {each for each in sentences.wallet_labels() if " " in each.text}
        assert labels.PAID_MOVE in {each.text for each in found}
        assert {each for each in found if each.module != "wallet.labels"} == set()
        endings = (labels.PARTLY_SPENT, labels.BY_AGENT, labels.WON_BY_AGENT)
        assert untranslated([*labels.PHRASES.templates, *endings], language) == set(), HOW

    @every_language
    def test_of_the_games_own_words(self, language):
        names = [*SHAPES, *tactics.PIECE_INDEX, *tactics.ITEMS, *tactics.LIMITS]
        names += [*ultimate.TIER_NAMES, *map(special_name, ultimate.TIER_OF)]
        clauses = [clause for name in engine.games for clause in phrases_of(name).templates]
        assert set(names) <= set(clauses)
        assert untranslated(clauses, language) == set(), HOW

    @pytest.mark.parametrize("name", engine.games)
    def test_of_a_history(self, name):
        chance, lines = Random(1), set()
        for seed in range(3):
            game = engine.new_game(name, seed=seed)
            while game.to_move and game.turn_number < 30:
                seat = game.to_move[0]
                game.play(seat, chance.choice(game.valid_moves(seat)))
            lines |= {line for viewer in (0, None) for line in game.history(viewer)}
        game = engine.new_game(name)
        game.skip(game.to_move[0])
        game.resign(0)
        for cause in Cause.values:
            ending = {"type": "resign", "cause": cause, "actionCount": 2}
            for viewer in (0, 1, None):
                lines.update(with_causes(game.history(viewer), 2, [ending]))

        for line, said in zip(lines, history_in("es", name, lines), strict=True):
            assert words_in(line) & words_in(said) <= {"macro"}, (line, said)


@pytest.mark.parametrize(
    ("name", "line", "said"),
    [
        (
            "laundry",
            "T4: Seat 1 played cell 7; square on 1, 2, 5, 6 for 3",
            "T4: Asiento 1 jugó el gato de D2; cuadrado en B1, C1, B2, C2 (+3)",
        ),
        (
            "tactics",
            "T9: Enemy blade-3 C1→C3 (stopped short of C4); your nexus was hit on C3; it died",
            "T9: Espada 3 del enemigo C1→C3 (no llegó a C4); tu nexo recibió un golpe en C3; murió",
        ),
        (
            "ultimate",
            "T2: Δ plays A1 and sentences X to macro B2/E5 and □ to macro H8",
            "T2: Δ juega en A1 y condena a X al macro B2/E5 y a □ al macro H8",
        ),
        ("ultimate", "T3: O does an old thing; O resigns", "T3: O does an old thing; O abandona"),
    ],
)
def test_a_stored_line_is_said_clause_by_clause(name, line, said):
    assert history_in("es", name, [line]) == [said]


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("Entry to 100% Sign-up bonus", "Inscripción en 100% Sign-up bonus"),
        ("Adjustment: sorry,\nagain", "Ajuste: sorry,\nagain"),
        ("Expired: Monthly pass", "Caducado: Monthly pass"),
        (
            "Refunded: took back the 1,200 credits bought",
            "Reembolso: retiramos los 1200 créditos comprados",
        ),
    ],
)
def test_a_stored_label_is_translated_but_for_people_s_own_words(label, said):
    with translation.override("es"):
        assert translated(label) == said


def test_a_label_is_stored_in_english_and_read_in_either_language(alice):
    spanish = Api(alice, language=SPANISH)
    assert spanish.post("/wallet/daily").status_code == 201

    def read(api):
        return [line["label"] for line in api.get("/wallet/history").json()["history"]]

    assert read(spanish)[0] == "Recompensa diaria, día 1"
    assert read(Api(alice))[0] == Transfer.objects.latest("pk").label == "Daily reward, day 1"


def test_each_reader_gets_the_past_in_their_language_whoever_asked_first(alice):
    game = practice(alice, "self")
    game.play(0, standard(40))
    game.play(1, standard(0))
    Api(alice).post(f"{game.path}/resign")

    for language, first in [(SPANISH, "T1: X juega en E5"), (None, "T1: X plays E5")] * 2:
        api = Api(alice, language=language)
        assert api.get(f"{game.path}/state").json()["recentMoves"][0] == first
        assert api.get(f"{game.path}/state", at=1).json()["recentMoves"] == [first]
        assert api.get(f"{game.path}/history", view="all").json()["history"][0] == first
        assert api.get(f"{game.path}/positions").json()["positions"][1]["recentMoves"] == [first]
        assert "X plays E5" in api.get(f"{game.path}/state", format="text").text


def test_only_the_words_of_a_refused_move_differ(alice):
    game = practice(alice, "self")
    game.play(0, standard(40))
    body = {**standard(40), "nonce": game.turn(1)["nonce"]}
    spanish, english = (
        Api(alice, language=language).post(f"{game.path}/move", body).json()
        for language in (SPANISH, "fr, de;q=0.5")
    )
    assert spanish["error"].pop("message") == "E5 ya está ocupada."
    assert english["error"].pop("message") == "E5 is already taken."
    assert spanish["turn"].pop("recentMoves") != english["turn"].pop("recentMoves")
    assert spanish == english


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"options": {"variant": 3}}, "Opción 'variant': debe ser uno de estos: "),
        ({"bestOf": "three"}, "bestOf: Introduzca un número entero válido."),
        ({"colour": 1}, "colour: el cuerpo de esta ruta no lo admite."),
    ],
)
def test_a_bad_body_is_refused_in_spanish(alice, body, message):
    refused = Api(alice, language="es").post("/sandbox/create", {"game": "ultimate", **body})
    assert refused.json()["error"]["message"].startswith(message)
    assert refused["Content-Language"] == "es"


def test_signing_up_is_refused_in_spanish_but_no_letter_is_half_in_it(alice):
    def post(route, **body):
        app = Client(headers={"Accept-Language": "es"})
        return app.post(f"/_allauth/app/v1/auth/{route}", body, "application/json").json()

    refused = post("signup", username=alice.name, email="other@example.com", password=PASSWORD)
    assert refused["errors"][0]["message"].startswith("Ese nombre ya está en uso. ¿Qué tal «")
    post("password/request", email=alice.email)
    assert "password" in mail.outbox[-1].subject.lower()


def test_streams_polls_and_moves_keep_their_readers_languages_apart(server):
    with server.guest() as english, server.client(english.headers["X-Session-Token"]) as spanish:
        spanish.headers["Accept-Language"] = SPANISH
        terms = {"game": "ultimate", "opponent": "self"}
        turn = english.post("/sandbox/create", json=terms).json()
        path = f"/games/{turn['gameId']}"
        for cell in (40, 0, 80):
            turn = spanish.post(f"{path}/move", json={**standard(cell), "nonce": turn["nonce"]})
            turn = english.get(f"{path}/state").json()
        readers = [(spanish, "T1: X juega en E5"), (english, "T1: X plays E5")]

        for client, first in readers:
            assert client.get("/agents/me/turns").json()["turns"][0]["recentMoves"][0] == first
        with (
            stream(spanish, f"{path}/stream", 0) as one,
            stream(english, f"{path}/stream", 0) as two,
        ):
            for _action in range(3):
                assert [next(each)[1]["recentMoves"][0] for each in (one, two)] == [
                    first for _client, first in readers
                ]
        with stream(spanish, f"{path}/stream?language=en") as events:
            assert next(events)[1]["recentMoves"][0] == "T1: X plays E5"

        english.post(f"{path}/resign")
        for client, first in readers:
            assert client.get("/agents/me/turns").json()["events"][0]["recentMoves"][0] == first

        # These are refused on the event loop, on a request's thread and on a move's.
        for method, address, in_spanish, in_english in [
            ("POST", f"{path}/stream", "Un flujo se lee con GET.", "A stream is read with GET."),
            ("GET", "/games/nowhere1/stream", "Esa partida no existe.", "There is no such game."),
            ("GET", f"{path}/move", "Una jugada se envía con POST.", "A move is sent with POST."),
        ]:
            for client, message in [(spanish, in_spanish), (english, in_english)] * 2:
                assert client.request(method, address).json()["error"]["message"] == message
