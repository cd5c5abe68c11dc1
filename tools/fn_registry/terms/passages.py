"""Cuts a query or a function's body into passages, by the same rules. Hook path."""

from fn_registry import tasks
from fn_registry.languages.shared import reach
from fn_registry.terms.passage import CALL, PROSE, Passage
from fn_registry.terms.words import words

SHELL_LANGUAGES = ("bash", *tasks.RUNNERS)

_PROMPT_END_CHARS = 1000
_MAX_PARTS = 60
_MAX_CODE_CHARS = 100_000
_MAX_PART_CHARS = 6000


def language(text: str, tool: str, file_path: str) -> str:
    """What to read a query as; "" for a file of prose or data, which cannot call anything."""
    if tool == "prompt":
        return PROSE
    if tool == "Bash":
        return "bash"
    if file_path:
        return "bash" if tasks.holds_shell(file_path) else reach.family_of(file_path).lstrip(".")
    from fn_registry.terms import query_kind

    return query_kind.code_language(text) or ("py" if tool else "bash")


def whole(text: str, lang: str) -> Passage:
    """A function's body, as one passage."""
    if lang in SHELL_LANGUAGES:
        from fn_registry.terms.shell_terms import of_shell

        script = of_shell(text)
        passage = script.whole()
        for code, code_lang in script.code:
            passage.absorb(_of_code(code, code_lang))
        return passage
    return _of_code(text, lang)


def parts(text: str, lang: str) -> list[Passage]:
    """Each stretch of a query that could be a job of its own."""
    if not lang:
        return []
    if lang == PROSE:
        found = [_of_prompt(text)]
    elif lang in SHELL_LANGUAGES:
        found = _shell_parts(text)
    else:
        found = _code_parts(text, lang)
    return [passage for passage in found if passage.words or passage.actions][:_MAX_PARTS]


def _of_prompt(text: str) -> Passage:
    from fn_registry.terms import intent

    # In a long prompt, the request comes before or after what was pasted in.
    ends = f"{text[:_PROMPT_END_CHARS]} {text[-_PROMPT_END_CHARS:]}"
    passage = Passage(PROSE)
    passage.words, passage.cues = words(ends), intent.cues(ends)
    return passage


def _shell_parts(text: str) -> list[Passage]:
    from fn_registry.terms.shell_terms import of_shell

    script = of_shell(text)
    acting = [pipeline for pipeline in script.pipelines if pipeline.steps]
    found = [script.whole()] if acting else []
    found += acting if len(acting) > 1 else []
    for code, lang in script.code:
        if len(found) < _MAX_PARTS:
            found += _code_parts(code, lang) if lang != "bash" else [whole(code, lang)]
    return found


def _code_parts(text: str, lang: str) -> list[Passage]:
    from fn_registry.terms.code_terms import definitions

    found = [_of_code(piece, lang) for piece in definitions(text[:_MAX_CODE_CHARS])[:_MAX_PARTS]]
    # Types, constants and lists of exports do nothing.
    return [passage for passage in found if len(passage.sequence) > 3 or _calls(passage)]


def _calls(passage: Passage) -> bool:
    return any(action[0] == CALL for action in passage.actions)


def _of_code(text: str, lang: str) -> Passage:
    from fn_registry.terms.code_terms import of_code

    return of_code(text[:_MAX_PART_CHARS], lang)
