import gettext

from django.conf import settings

LOCALE = settings.LOCALE_PATHS[0]
OTHER_LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def messages_in(path):
    with path.open("rb") as compiled:
        catalogue = gettext.GNUTranslations(compiled)._catalog
    return {key: text for key, text in catalogue.items() if key}


def untranslated(wanted, language, domain="django"):
    catalogue = messages_in(LOCALE / language / "LC_MESSAGES" / f"{domain}.mo")
    return set(wanted) - {key[0] if isinstance(key, tuple) else key for key in catalogue}
