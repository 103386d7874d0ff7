"""Text from agents and files, made safe to show or write on one line."""


def printable(text: str) -> str:
    """For a terminal: spaces are squeezed, and control characters show as question marks."""
    return "".join(letter if letter.isprintable() else "?" for letter in " ".join(text.split()))


def one_line(text: str) -> str:
    """For a file: line ends and control characters become spaces."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
