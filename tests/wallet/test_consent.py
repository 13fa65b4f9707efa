import pytest
from django.utils import timezone

from accounts.models import Player
from portal.account.deletion import delete_account
from portal.models import SitePage
from tests.support.cast import PASSWORD
from tests.support.forms import Form, browser
from tests.support.providers.stripe_buyer import Buyer
from tests.wallet.doing import buy, check_out, standing
from wallet.lifecycle import export_selling
from wallet.models import Agreement, Purchase, Shop
from wallet.store.buying.agreements import terms_in_force

pytestmark = pytest.mark.django_db

ERIN = {"username": "Erin", "email": "erin@example.com"}


def rewrite_terms():
    SitePage.objects.create(slug="terms", text="Be kind.", edited_at=timezone.now())


def agreed():
    return list(Agreement.objects.order_by("pk").values_list("way", "terms", "minimum_age"))


def test_signing_up_needs_agreement_to_the_terms_that_were_shown(client):
    shown = terms_in_force().version
    assert "I am at least 16 years old." in client.get("/accounts/signup/").text
    form, typed = Form(browser(), "/accounts/signup/", "agrees"), ERIN | {"password1": PASSWORD}
    assert "you need to agree" in form.send(**typed).text
    rewrite_terms()
    assert "terms have just changed" in form.send(**typed, agrees=shown).text
    assert not Player.objects.named("Erin").exists()
    version = terms_in_force().version
    assert f"Version {version}" in client.get("/terms").text
    form.send(**typed, agrees=version)
    assert agreed() == [("sign_up", version, 16)]
    assert Agreement.objects.get().terms.text == "Be kind."


def test_an_app_signs_up_as_before_and_its_player_agrees_at_checkout(client, stripe):
    body = ERIN | {"password": PASSWORD}
    assert client.post("/_allauth/app/v1/auth/signup", body, "application/json").status_code == 200
    session, shown = check_out(stripe, Player.objects.named("Erin").get()), terms_in_force().version
    sent = stripe.asked_for[session["id"]]
    assert sent["consent_collection[terms_of_service]"] == "required"
    for words in ("/terms)", "at least 16", "right to withdraw"):
        assert words in sent["custom_text[terms_of_service_acceptance][message]"]
    assert agreed() == []
    rewrite_terms()
    stripe.deliver(*stripe.pay(session) * 2)
    assert agreed() == [("checkout", shown, 16)]


def test_consent_to_a_pass_is_kept_even_if_only_its_invoice_arrives(dana, stripe, mailoutbox):
    events = stripe.pay(check_out(stripe, dana, "pass_monthly"))
    stripe.deliver(*[event for event in events if event["type"] == "invoice.paid"])
    assert "right to withdraw" in mailoutbox[0].body
    stripe.deliver(*events)
    assert agreed() == [("checkout", terms_in_force().version, 16)]


def test_a_stripe_account_with_no_terms_address_still_sells_beside_a_notice(dana, stripe):
    stripe.api.has_terms_url = False
    buy(stripe, dana)
    (sent,) = stripe.asked_for.values()
    assert "right to withdraw" in sent["custom_text[submit][message]"]
    assert (standing(dana), agreed()[0][0]) == ((100, 0), "notice")


def test_a_paid_order_is_granted_though_it_was_asked_nothing(dana, stripe, client):
    Shop.objects.create(asks_at_checkout=False, asks_at_sign_up=False)
    assert "I agree" not in client.get("/accounts/signup/").text
    session = check_out(stripe, dana)
    Shop.objects.update(asks_at_checkout=True)
    stripe.deliver(*stripe.pay(session))
    assert (standing(dana), agreed()) == ((100, 0), [])


def test_a_tax_id_is_exported_and_goes_with_the_account(
    dana, stripe, django_capture_on_commit_callbacks
):
    Shop.objects.create(tax="inclusive")
    stripe.buyer = Buyer(tax_id="DE123")
    buy(stripe, dana)
    exported = export_selling(dana)
    assert (exported["taxIds"], exported["agreements"][0]["way"]) == (["DE123"], "checkout")
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(dana)
    assert Purchase.objects.get().buyer_tax_id == ""
