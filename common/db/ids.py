import re
import secrets

# No 0, O, 1, I or l: people read these aloud and type them.
_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
ID_LENGTH = 12
ID_PATTERN = "[A-Za-z0-9]{1,32}"


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(ID_LENGTH))


def could_be_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None
