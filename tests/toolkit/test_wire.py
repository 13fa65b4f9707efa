import pytest

from toolkit.replies import move_in
from toolkit.signing import key_of, signed_headers


def test_a_signature_matches_the_known_vector():
    secret = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
    headers = signed_headers(secret, "msg_1", 1700000000, b'{"event":"your_turn"}')
    assert headers["webhook-signature"] == "v1,XVQbZmVEbhfL6O90YV/vf6jVz6MnQ3Bp5C0UicF+Sec="


@pytest.mark.parametrize("secret", ["", "whsec_", "whsec_not base64", "é"])
def test_a_bad_secret_is_refused(secret):
    with pytest.raises(ValueError, match="base64"):
        key_of(secret)


@pytest.mark.parametrize(
    "reply",
    [
        '{"cell": 4}',
        '\ufeff {"cell": 4}\r\n',
        '```{"cell": 4}```',
        'Not {"cell": 1}, but:\n```json\n{"cell": 4}\n```\n```\nX . O\n```',
    ],
)
def test_a_bare_or_fenced_move_is_read(reply):
    assert move_in(reply) == {"cell": 4}


@pytest.mark.parametrize(
    "reply",
    ["", "null", "[]", "<p>", 'I play {"cell": 4}', '```{"a": 1}``` ```{"a": 2}```', "[" * 9999],
    ids=range(7),
)
def test_nothing_is_guessed(reply):
    assert move_in(reply) is None
