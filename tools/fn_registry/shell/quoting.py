"""Words and paths, spelt so that a shell reads them back unchanged. Hook path."""


def quote(word: str) -> str:
    """Like `shlex.quote`, but letters of any alphabet stay bare."""
    if word and all(char.isalnum() or char in "_@%+:,./-" for char in word):
        return word
    return "'" + word.replace("'", "'\\''") + "'"


def join(words: list[str]) -> str:
    return " ".join(map(quote, words))


def path_word(path: str) -> str:
    return quote(not_an_option(path))


def not_an_option(path: str) -> str:
    return f"./{path}" if path.startswith(("-", "+")) else path


def dotted(path: str) -> str:
    """A relative path that a shell will not look up on PATH."""
    return path if path in (".", "..") or path.startswith(("./", "../")) else f"./{path}"
