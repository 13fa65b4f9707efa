"""Mail about slow games, through a real SMTP server."""

import asyncio
import smtplib
import socket
import threading
from datetime import timedelta
from email import message_from_bytes, policy
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import translation

from common.background.mail import send_due_letters
from gridlock.settings import services
from matches.models import Game
from notifications.delivery import mail
from notifications.delivery.mail import send_due_mail
from notifications.delivery.sweep import sweep
from notifications.lifecycle import clear_old_rows
from notifications.models import Notification
from portal.account.merge import merge_accounts
from tests.support.cast import PASSWORD
from tests.support.games import CLASSIC, challenge
from tests.support.notifications import notify
from tests.support.races import race

DAY = 24 * 3600


class Mailbox:
    def __init__(self):
        self.raw, self.refusals, self.while_sending = [], [], None

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        envelope.rcpt_tos.append(address)
        return self.refusals.pop(0) if self.refusals else "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        if (work := self.while_sending) is not None:
            self.while_sending = None
            await asyncio.to_thread(work)
        self.raw.append(envelope.content)
        return "250 OK"

    def take(self):
        taken, self.raw = self.raw, []
        return [message_from_bytes(each, policy=policy.default) for each in taken]

    def subjects(self):
        return [each["Subject"].removeprefix("[Gridlock] ") for each in self.take()]


@pytest.fixture
def mailbox(settings, alice):
    EmailAddress.objects.create(user=alice, email=alice.email, verified=True, primary=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings.EMAIL_HOST, settings.EMAIL_PORT = free.getsockname()
    settings.GRIDLOCK_MAIL_SENDER = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_BACKEND = services.EMAIL_BACKEND
    server = Controller(Mailbox(), "127.0.0.1", settings.EMAIL_PORT, server_hostname="localhost")
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def wait(clock):
    def for_so_long(**length):
        sweep()
        clock.now += timedelta(**length)
        send_due_mail()

    return for_so_long


def test_unseen_turns_share_one_mail_and_their_deadlines_another(alice, bob, mailbox, game, wait):
    first = game(alice, bob, turn_seconds=DAY)
    wait(minutes=50)
    second = game(alice, bob, turn_seconds=DAY)
    game(alice, bob, turn_seconds=600)
    game(bob, alice, turn_seconds=DAY)  # His address is not confirmed.
    wait(minutes=9)
    assert mailbox.take() == []
    wait(minutes=2)
    (letter,) = mailbox.take()
    assert (letter["To"], letter["Subject"]) == (
        alice.email,
        "[Gridlock] It is your move in 2 games",
    )
    text = letter.get_content().replace("\r\n", "\n")
    assert f"against Bob\nUnder 23 hours left\nhttp://127.0.0.1:8000{first.path}\n" in text
    assert text.index(first.path) < text.index(second.path)
    wait(hours=14)
    assert mailbox.take() == []
    wait(hours=1)
    wait(hours=7)
    assert mailbox.subjects() == ["Your time is running out in 2 games"]


def test_a_seen_turn_gets_only_its_deadlines_mail(alice, bob, api, mailbox, game, wait, look):
    assert not look(api(alice))
    assert look(api(alice), game(alice, bob, turn_seconds=DAY))
    wait(hours=2)
    wait(hours=15)
    assert mailbox.subjects() == ["Your time is running out in 1 game"]


def test_mail_about_turns_comes_at_most_once_an_hour(alice, bob, mailbox, game, wait):
    match = game(alice, bob, turn_seconds=2 * 3600)
    wait(minutes=30)
    match.play_on(2)
    wait(minutes=59)
    assert len(mailbox.take()) == 1
    wait(minutes=1)
    assert mailbox.subjects() == ["It is your move in 1 game"]


def test_a_dead_server_loses_nothing_and_sends_nothing_stale(alice, bob, mailbox, game, wait):
    played, waiting = (game(alice, bob, turn_seconds=DAY) for _ in range(2))
    mailbox.refusals = ["421 Closing", "450 Later"]
    wait(hours=1)
    wait(seconds=5)
    assert len(mailbox.refusals) == 1
    wait(seconds=5)
    played.play_on(1)
    wait(seconds=20)
    (letter,) = mailbox.take()
    assert waiting.path in letter.get_content()
    assert played.path not in letter.get_content()


def test_a_silent_server_delays_no_push_and_loses_nothing(
    alice, bob, mailbox, game, wait, phone, clock, settings, monkeypatch
):
    his, pushed_meanwhile, connect = phone(bob), [], smtplib.SMTP.getreply

    def push_while_it_waits(connection):
        send_due_mail()  # The next beat's task gives its thread straight back.
        game(bob, alice, turn_seconds=600)
        clock.now += timedelta(seconds=3)
        notify()
        pushed_meanwhile.extend(his.titles())
        return connect(connection)

    match, answering_port = game(alice, bob, turn_seconds=DAY), settings.EMAIL_PORT
    with socket.create_server(("127.0.0.1", 0)) as silent, monkeypatch.context() as patched:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.05
        patched.setattr(smtplib.SMTP, "getreply", push_while_it_waits)
        wait(hours=1)
    assert (pushed_meanwhile, mailbox.take()) == (["Your move"], [])
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = answering_port, services.EMAIL_TIMEOUT
    wait(seconds=10)
    wait(minutes=1)
    (letter,) = mailbox.take()
    assert match.path in letter.get_content()


@pytest.mark.parametrize("has_come", [False, True])
def test_a_slow_game_that_waits_mails_whoever_has_not_come(
    alice, bob, api, mailbox, wait, clock, has_come
):
    slow, _live = (
        challenge(alice, bob, options=CLASSIC, turn_seconds=seconds, wait_for_all=True)
        for seconds in (DAY, 600)
    )
    Game.objects.update(created_at=clock.now)
    wait(minutes=59)
    assert mailbox.take() == []
    if has_come:
        api(alice).get(f"{slow.path}/state")
    wait(minutes=2)
    wait(days=2)
    letters = [(each["Subject"], each.get_content()) for each in mailbox.take()]
    assert [subject for subject, _text in letters] == (
        [] if has_come else ["[Gridlock] 1 game is waiting for you"]
    )
    assert all(slow.path in text and "your move" not in text for _subject, text in letters)


def test_a_turn_of_over_a_week_is_told_of_once(alice, bob, mailbox, game, wait, phone):
    game(alice, bob, bank_seconds=14 * DAY)
    wait(hours=1)
    wait(days=13, hours=12)
    assert len(mailbox.take()) == 2
    sweep()
    clear_old_rows()
    launched = phone(alice)  # An app adds its device at each launch.
    wait(hours=1)
    notify()
    assert (mailbox.subjects(), launched.titles()) == ([], [])


def test_an_address_that_is_refused_for_good_is_not_tried_again(alice, bob, mailbox, game, wait):
    game(alice, bob, turn_seconds=DAY)
    mailbox.refusals = ["550 No such user"]
    wait(hours=1)
    wait(hours=2)
    assert mailbox.take() == []


def test_a_password_reset_goes_while_this_mail_is_being_sent(
    alice, bob, mailbox, game, wait, client, monkeypatch
):
    send = mail.EmailMessage.send

    def slowly(message):
        monkeypatch.setattr(mail.EmailMessage, "send", send)
        client.post("/accounts/password/reset/", {"email": alice.email})
        send_due_letters()
        return send(message)

    game(alice, bob, turn_seconds=DAY)
    monkeypatch.setattr(mail.EmailMessage, "send", slowly)
    wait(hours=1)
    assert ["password" in subject.lower() for subject in mailbox.subjects()] == [True, False]


def test_one_click_stops_the_mail_and_follows_a_merge(
    alice, bob, charlie, api, mailbox, game, wait
):
    game(alice, bob, turn_seconds=DAY)
    wait(hours=1)
    (raw,) = mailbox.raw
    (letter,) = mailbox.take()
    address = letter["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert f"<{address}>".encode() in raw  # It is neither encoded nor folded within.
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    merge_accounts(alice, charlie)
    program, path = Client(enforce_csrf_checks=True), urlsplit(address).path
    assert program.get(path).status_code == 200
    assert program.post(path[:-1], {"List-Unsubscribe": "One-Click"}).status_code == 404
    assert api(charlie).get("/me/notifications").json()["mail"]["turn"]
    for _click in range(2):
        assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    switches = api(charlie).get("/me/notifications").json()
    assert (switches["mail"], switches["push"]["turn"]) == (
        {"turn": False, "deadline": False},
        True,
    )
    assert Notification.objects.filter(player=charlie, kind="deadlineMail").exclude(due_at=None)
    wait(hours=16)
    assert mailbox.take() == []


def test_mail_is_in_the_language_in_which_they_last_came(
    alice, bob, mailbox, game, wait, client, monkeypatch
):
    credentials = {"login": "Alice", "password": PASSWORD}
    client.post("/accounts/login/", credentials, headers={"Accept-Language": "es"})
    monkeypatch.setattr(mail, "time_left", lambda _until: f"[{translation.get_language()}]")
    game(alice, bob, turn_seconds=DAY)
    wait(hours=1)
    assert "[es]" in mailbox.take()[0].get_content()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_workers_send_one_mail(alice, bob, mailbox, game, clock, monkeypatch):
    game(alice, bob, turn_seconds=DAY)
    sweep()
    clock.now += timedelta(hours=1)
    monkeypatch.setattr(mail, "_sending", threading.Semaphore(2))  # As in two processes.
    mailbox.while_sending = lambda: race(send_due_mail)
    send_due_mail()
    assert len(mailbox.take()) == 1
