import json
import logging
import os
import re
from datetime import UTC, datetime

_SECRET_SETTING = re.compile(r"SECRET|PASSWORD|_TOKEN$|_API_KEY$|_AUTH$")
_SHORTEST_SECRET = 8
# What follows each of these is a password, or a token that works as one.
_SECRET_IN_TEXT = re.compile(
    r"(://[^/:@\s]*:)[^@\s]+(?=@)"
    r"|(/(?:reset/key|confirm-email|sign-in|claim|ad-slots|orders|receipts|unsubscribe)/|Bearer )"
    r"[^\s\"']+"
)


class JsonFormatter(logging.Formatter):
    """One line per record, so that nobody's text can pose as a second record. No secret shows."""

    def __init__(self) -> None:
        super().__init__()
        self.secrets = [
            value
            for name, value in os.environ.items()
            if _SECRET_SETTING.search(name) and len(value) >= _SHORTEST_SECRET
        ]

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": self._redacted(record.getMessage()),
        }
        if record.exc_info:
            line["exception"] = self._redacted(self.formatException(record.exc_info))
        return json.dumps(line)

    def _redacted(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, "[secret]")
        return _SECRET_IN_TEXT.sub(lambda found: f"{found[1] or found[2]}[secret]", text)
