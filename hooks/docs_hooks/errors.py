"""The two ways in which input can be bad."""


class Failure(Exception):
    """The run cannot go on. The message is for the user, and the exit status is 2."""


class Unreadable(Exception):
    """One file cannot be judged. The message is the cause, without the file's name."""


def nearest(word: str, known: "list[str] | tuple[str, ...]") -> str:
    """The end of an error message that offers the known word most like `word`."""
    from difflib import get_close_matches

    return f"; did you mean '{get_close_matches(word, known, 1, 0)[0]}'?"
