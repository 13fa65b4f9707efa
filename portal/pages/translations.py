import json
import re
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

import engine
from common.web.languages import fully_translated

_MESSAGE = re.compile(r'gettext\(\s*("(?:[^"\\]|\\.)*")')


@fully_translated
@require_safe
def script_catalogue(request: HttpRequest) -> HttpResponseBase:
    """The scripts' text. A page names its own `?language=`, which may not be its reader's."""
    if (language := request.GET.get("language", "")) in dict(settings.LANGUAGES):
        translation.activate(language)
    return _Catalogue.as_view(packages=["portal"])(request)


class _Catalogue(JavaScriptCatalog):
    def get_catalog(self) -> dict[str, Any]:
        """With `?game=`, it leaves out what only the other games' boards say."""
        game = self.request.GET.get("game", "")
        unused = _only_in_other_games(game) if game in engine.games else set()
        return {key: text for key, text in super().get_catalog().items() if key not in unused}


@cache
def _only_in_other_games(game: str) -> set[str]:
    theirs: set[str] = set()
    needed: set[str] = set()
    for script in (settings.GRIDLOCK_ASSETS / "static").glob("*/*.js"):
        messages = map(json.loads, _MESSAGE.findall(script.read_text("utf-8")))
        is_theirs = script.parent.name in engine.games and script.parent.name != game
        (theirs if is_theirs else needed).update(messages)
    return theirs - needed
