"""What a player may be called."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_CHARACTERS = 24
MAX_CODE_POINTS = 200
# Normalising takes time by the square of a run of accents, so nothing longer than this is
# normalised. It can't be a name in any form, since at most four code points compose into one.
MAX_TYPED = 4 * MAX_CODE_POINTS
FALLBACK_NAME = "Player"

_CHARACTER = regex.compile(r"\X")
# A letter or digit with its marks. Indic scripts join several letters into one character.
_WRITTEN = regex.compile(r"[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}]*")
# Some letters and marks draw nothing, and would let one name pass for another.
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


def normalised(name: str) -> str:
    # Django's NFKC would turn some emoji into letters and brackets.
    return name if len(name) > MAX_TYPED else unicodedata.normalize("NFC", name)


def name_key(name: str) -> str:
    """Equal for two names that differ only in case or Unicode form."""
    if len(name) > MAX_TYPED:
        return name
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", folded))


def nearest_name(name: str, suffix: str = "") -> str:
    """The name less all that isn't allowed, cut to fit before `suffix`."""
    kept: list[str] = []
    room = MAX_CODE_POINTS - len(suffix)
    for character in _CHARACTER.findall(name[:MAX_TYPED]):
        if not _is_allowed(character):
            character = _INVISIBLE.sub("", character)
        if _is_allowed(character) and len(character) <= room:
            kept.append(character)
            room -= len(character)
    return ("".join(kept[: MAX_CHARACTERS - len(suffix)]) or FALLBACK_NAME) + suffix


def fault_in(name: str) -> str | None:
    """Why this can't be anyone's name, in a sentence."""
    characters = _CHARACTER.findall(name[: MAX_CODE_POINTS + 1])
    if not 1 <= len(characters) <= MAX_CHARACTERS or len(name) > MAX_CODE_POINTS:
        return length_rule()
    if not all(map(_is_allowed, characters)):
        return _("A name has only letters, digits and emoji.")
    return None


def length_rule() -> str:
    return _("A name has 1 to %(most)d characters.") % {"most": MAX_CHARACTERS}


def validate_name(name: str) -> None:
    if fault := fault_in(name):
        raise name_refused(fault, "invalid_name", nearest_name(name))


def name_refused(fault: str, code: str, suggestion: str) -> ValidationError:
    params = {"fault": fault, "suggestion": suggestion}
    return ValidationError(_("%(fault)s How about “%(suggestion)s”?"), code=code, params=params)


def _is_allowed(character: str) -> bool:
    if _WRITTEN.fullmatch(character) and not _INVISIBLE.search(character):
        return True
    from emoji import is_emoji  # Its table takes 4 MB, and most names have none.

    return is_emoji(character)
