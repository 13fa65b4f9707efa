import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.names import fault_in, name_key, nearest_name

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize(
    "name",
    [
        "a",
        "Zoë",
        "Zoe\u0308",
        "李小龍",
        "محمد",
        "क्षत्रिय",
        "น้ำ",
        "R2D2",
        "🐈",
        "❤️",
        "🇵🇹",
        "1️⃣",
        "👍🏽",
        FAMILY * 24,
    ],
)
def test_letters_digits_and_emoji_of_any_script_are_names(name):
    assert fault_in(name) is None


@pytest.mark.parametrize(
    "name",
    [
        *["", "a" * 25, FAMILY * 25, "e" + "\u0301" * 200],
        *["a b", "a_b", "a.b", "<b>", "=1", "a\n", "a\0", "#", "\u0301"],
        *["a\u200b", "a\u200d", "a\u202eb", "\u3164", "a\ufe0f", "🇵", "\ud800"],
    ],
    ids=ascii,
)
def test_nothing_else_is(name):
    assert fault_in(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("Ａlice", "alice"),
        ("❤️", "❤"),
        ("ΟΔΟΣ", "οδος"),
    ],
)
def test_names_that_differ_in_case_or_form_are_one_name(one, other):
    assert name_key(one) == name_key(other)


def test_the_nearest_name_drops_what_is_not_allowed():
    assert nearest_name("ada_lovelace 🐈!") == "adalovelace🐈"
    assert nearest_name("a" * 30, suffix="2") == "a" * 23 + "2"


@given(st.text(), st.sampled_from(["", "2", "123456"]))
def test_the_nearest_name_would_always_do(text, suffix):
    assert fault_in(nearest_name(text, suffix)) is None
