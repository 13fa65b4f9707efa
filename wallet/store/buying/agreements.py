"""Who agreed to which wording of the terms."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from wallet.models import Agreement, Order, Terms


class HostsPage(Protocol):
    text: str
    edited_at: datetime | None


def hosts_page(slug: str) -> HostsPage:
    """The portal keeps these pages, and the wallet may not import it."""
    page: HostsPage = import_string(settings.GRIDLOCK_SITE_PAGES)(slug)
    return page


def version_of(text: str) -> str:
    """A digest, so it changes exactly when the words do."""
    return sha256(text.encode()).hexdigest()[:12]


def terms_in_force() -> Terms:
    """Unsaved, until somebody is asked to agree to it."""
    text = hosts_page("terms").text
    return Terms(version=version_of(text), text=text)


def kept(terms: Terms) -> Terms:
    return Terms.objects.get_or_create(version=terms.version, defaults={"text": terms.text})[0]


def age_statement(minimum_age: int) -> str:
    return _("I am at least %d years old.") % minimum_age if minimum_age else ""


def checkout_statement(minimum_age: int, terms: str) -> str:
    """`terms` is a link to them, in whatever markup the seller's page takes."""
    sentences = [
        _("I agree to the %s.") % terms,
        age_statement(minimum_age),
        _("I ask for my credits at once, and understand that I then lose my right to withdraw."),
    ]
    return " ".join(filter(None, sentences))


@dataclass(frozen=True)
class Consent:
    """What a seller's page asked of a buyer who went on to pay."""

    version: str
    minimum_age: int
    was_ticked: bool


def record_consent(order: Order, consent: Consent, at: datetime) -> None:
    """The order is locked. Nothing about consent may hold up a grant, so this never refuses."""
    if terms := Terms.objects.filter(version=consent.version).first():
        details = {
            "wallet_id": order.wallet_id,
            "terms": terms,
            "minimum_age": consent.minimum_age,
            "way": Agreement.Way.CHECKOUT if consent.was_ticked else Agreement.Way.NOTICE,
            "at": at,
        }
        Agreement.objects.get_or_create(order=order, defaults=details)
