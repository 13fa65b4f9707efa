import threading
from datetime import timedelta
from email.utils import parsedate_to_datetime
from smtplib import SMTPRecipientsRefused, SMTPServerDisconnected
from unittest.mock import patch

import pytest
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from common.background import mail as outbox
from common.background.mail import send_due_letters
from common.models import Letter
from gridlock.celery import app
from gridlock.management.commands.worker import Command as Worker
from gridlock.settings import services
from portal.account.deletion import delete_account
from tests.support.races import race
from tests.support.sign_in import link_in


@pytest.fixture(autouse=True)
def _through_the_outbox(db, settings):
    settings.GRIDLOCK_MAIL_SENDER = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = services.EMAIL_BACKEND


@pytest.fixture
def reset(client, alice):
    assert client.post("/accounts/password/reset/", {"email": alice.email}).status_code == 302


def send_after(failure=None, **time):
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(**time)):
        if failure is None:
            return send_due_letters()
        with patch.object(EmailBackend, "send_messages", side_effect=failure):
            return send_due_letters()


def test_a_page_leaves_a_sealed_row_which_a_worker_sends_once(reset, client):
    stored = str(list(Letter.objects.values()))
    assert mail.outbox == []
    send_due_letters()
    send_due_letters()
    (letter,) = mail.outbox
    assert link_in(letter).split("/")[-2] not in stored
    assert client.get(link_in(letter)).url.endswith("set-password/")
    assert not Letter.objects.exists()


@pytest.mark.parametrize(
    "failure",
    [SMTPServerDisconnected(), SMTPRecipientsRefused({"alice@example.com": (450, b"Later")})],
)
def test_a_failure_is_logged_and_tried_again_after_a_wait(reset, failure, caplog):
    send_after(failure)
    assert "Could not send mail" in caplog.text
    assert "alice@" not in caplog.text
    send_after()
    assert mail.outbox == []
    send_after(days=2)
    assert len(mail.outbox) == 1


def test_an_address_that_is_refused_for_good_is_not_tried_again(reset):
    send_after(SMTPRecipientsRefused({"alice@example.com": (550, b"No such user")}))
    assert not Letter.objects.exists()


def test_a_link_goes_when_it_expires_and_other_mail_waits_on(reset):
    mail.send_mail("Your refund", "Señor", None, ["bob@example.com"], html_message="<p>Hi</p>")
    send_after(days=3, seconds=1)
    (letter,) = mail.outbox
    assert (letter.body, letter.alternatives[0].content) == ("Señor", "<p>Hi</p>")
    assert not Letter.objects.exists()


def test_nothing_is_sent_of_an_act_that_was_rolled_back():
    with transaction.atomic():
        mail.send_mail("Your refund", "", None, ["bob@example.com"])
        transaction.set_rollback(True)
    assert not Letter.objects.exists()


def test_unsent_mail_goes_with_its_account(reset, alice):
    delete_account(alice)
    assert not Letter.objects.exists()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_workers_that_find_one_letter_send_it_once(monkeypatch):
    mail.send_mail("Your refund", "", None, ["bob@example.com"])
    both_have_it, find = threading.Barrier(2), outbox._next_letter

    def found_by_both():
        if letter := find():
            both_have_it.wait(30)
        return letter

    monkeypatch.setattr(outbox, "_next_letter", found_by_both)
    monkeypatch.setattr(outbox, "_sending", threading.Semaphore(2))  # As in two processes.
    race(send_due_letters, send_due_letters)
    assert (len(mail.outbox), Letter.objects.count()) == (1, 0)


def test_a_late_letter_is_dated_when_it_was_written():
    written_at = timezone.now() - timedelta(hours=2)
    with patch("django.utils.timezone.now", return_value=written_at):
        mail.send_mail("Your password", "", None, ["bob@example.com"])
    send_due_letters()
    dated = parsedate_to_datetime(mail.outbox[0].message()["Date"])
    assert dated == written_at.replace(microsecond=0)


def test_the_test_mail_goes_straight_to_the_server():
    call_command("sendtestemail", "host@example.com")
    assert len(mail.outbox) == 1


def test_mail_has_a_worker_that_clocks_do_not_share():
    queue = app.amqp.router.route({}, "common.tasks.send_mail")["queue"].name
    workers = Worker().celery_commands({"queues": "celery", "concurrency": 1})
    assert [each[1] for each in workers] == ["--queues=celery", f"--queues={queue}"]
