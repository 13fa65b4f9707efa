from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from common.web.languages import fully_translated

_catalogue = JavaScriptCatalog.as_view(packages=["portal"])


@fully_translated
@require_safe
def script_catalogue(request: HttpRequest) -> HttpResponseBase:
    """The scripts' text. A page names its own `?language=`, which may not be its reader's."""
    if (language := request.GET.get("language", "")) in dict(settings.LANGUAGES):
        translation.activate(language)
    return _catalogue(request)
