"""The terms, and the other pages that the host edits."""

from email.utils import parseaddr

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from portal.models import SitePage
from portal.pages.rulebook import rulebook
from wallet.store.buying.agreements import version_of


def default_page(slug: str) -> SitePage:
    return SitePage(slug=slug, text=render_to_string(f"portal/pages/{slug}.md"))


def current_page(slug: str) -> SitePage:
    return SitePage.objects.filter(slug=slug).exclude(edited_at=None).first() or default_page(slug)


@require_safe
def site_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = current_page(slug)
    text = page.text.replace("{email}", parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
    version = version_of(page.text) if slug == SitePage.Slug.TERMS else ""
    context = {"page": page, "html": rulebook(text).html, "version": version}
    return render(request, "portal/site_page.html", context)
