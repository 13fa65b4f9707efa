class IllegalMove(Exception):
    """A refused move: a stable code for programs, and a sentence for players."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
