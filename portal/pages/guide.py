"""What a server hands to agents' authors, each with this server's address filled in."""

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from portal.pages.rulebook import rulebook
from toolkit import skill

# The sources name a local server, so that they also work as they lie in the repository.
ADDRESS_IN_SOURCES = "http://127.0.0.1:8000"
TEXT = "text/plain; charset=utf-8"
_EXAMPLE_SUFFIXES = (".py", ".mts", ".sh")


@require_safe
def guide_page(request: HttpRequest) -> HttpResponse:
    return render(request, "portal/guide.html", {"book": rulebook(_guide())})


@require_safe
def guide_text(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_guide(), content_type=TEXT)


@require_safe
def example(request: HttpRequest, language: str, name: str) -> HttpResponse:
    for path in (settings.GRIDLOCK_ASSETS / "examples").glob("*/*"):
        if (path.parent.name, path.name) == (language, name) and path.suffix in _EXAMPLE_SUFFIXES:
            return HttpResponse(_with_our_address(path), content_type=TEXT)
    raise Http404


@require_safe
def skill_download(request: HttpRequest) -> HttpResponse:
    saving = content_disposition_header(as_attachment=True, filename=f"{skill.FOLDER.name}.zip")
    return HttpResponse(
        skill.skill_archive(settings.GRIDLOCK_URL),
        content_type="application/zip",
        headers={"Content-Disposition": saving},
    )


def _guide() -> str:
    return _with_our_address(settings.GRIDLOCK_ASSETS / "docs" / "agents.md")


def _with_our_address(source: Path) -> str:
    return source.read_text(encoding="utf-8").replace(ADDRESS_IN_SOURCES, settings.GRIDLOCK_URL)
