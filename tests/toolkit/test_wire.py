import pytest

from engine import IllegalMove
from toolkit.replies import move_in, reply_text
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
    assert move_in(reply_text(reply.encode())) == {"cell": 4}


@pytest.mark.parametrize(
    "reply",
    ["", "null", "[]", "<p>", 'I play {"cell": 4}', "[" * 9999],
    ids=range(6),
)
def test_nothing_is_guessed(reply):
    assert move_in(reply) is None


@pytest.mark.parametrize("other", ['{"a": 2}', '{"a": true}', '{"a": 1, "pay": true}'])
def test_none_of_several_moves_is_chosen(other):
    with pytest.raises(IllegalMove, match="different"):
        move_in(f'```{{"a": 1}}``` ```{other}```')
