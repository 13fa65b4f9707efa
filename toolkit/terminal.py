"""The words of an agent, a server or a file must not steer the terminal that shows them."""


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.splitlines()))


def one_line(words: object) -> str:
    return printable(" ".join(str(words).split()))
