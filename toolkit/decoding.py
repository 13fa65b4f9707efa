"""How requests' bodies and agents' replies become text."""

import webencodings


def text_of(body: bytes, errors: str = "strict") -> str:
    """In the encoding of its byte-order mark, which Windows' shells write, or else in UTF-8."""
    text: str = webencodings.decode(body, webencodings.UTF8, errors)[0]
    return text
