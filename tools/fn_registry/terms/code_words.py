"""The terms under which code is indexed: its names, and the words in them. Hook path."""

from fn_registry.terms.tokeniser import Vocabulary, light_stem, split


def _of_name(name: str) -> tuple[str, ...]:
    """`readPidFile` gives read, pid, fil and, last, read_pid_file."""
    parts = split(name)
    stems = [light_stem(part) for part in parts if len(part) > 1]
    return (*stems, "_".join(parts)) if len(parts) > 1 else tuple(stems)


_VOCABULARY = Vocabulary(_of_name, whole_names=True)
terms = _VOCABULARY.distinct


def words(text: str) -> set[str]:
    return {term for term in terms(text) if "_" not in term}


def names(text: str) -> list[str]:
    """The `main_term` of each name in turn."""
    return [found[-1] for found in map(_VOCABULARY.__getitem__, _VOCABULARY.names(text)) if found]


def main_term(name: str) -> str:
    """The term for a name as a whole, the same in snake case and camel case; "" for none."""
    found = _VOCABULARY[name.encode(errors="replace")]
    return found[-1] if found else ""
