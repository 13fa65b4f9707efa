from engine.phrases import Phrase


class IllegalMove(Exception):
    """A refused move: a stable code for programs, and a sentence for players."""

    def __init__(self, code: str, message: Phrase | str) -> None:
        self.code = code
        self.message = str(message)
        self.phrase = message
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message
