"""Hides likely secrets in recorded text. The patterns are model-written, from programs' manuals.

It serves what is printed. What is written must also be `harmless`.
Only the value goes, so a command still reads as it did. A reference such as `$TOKEN` stays.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

MASK = "[masked]"

_NAME = r"""(?:pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pw|sig|pat)|secret|token
    |(?<![a-z$])pwd|(?:store|key)pass
    |credentials?|(?:[_?&-]|api|access|secret|private)key(?:_base)?|(?<!o)auth|signature|dsn)"""
_QUOTED = r"""\\?'(?P<single>(?:[^'\n]{0,499}[^'\n\\]))\\?'
    | \\"(?P<escaped>[^"\n]{1,500})\\" | "(?P<double>(?:[^"\\\n]|\\.){1,500})" """
_VALUE = rf"""(?:{_QUOTED} | (?P<bare>(?:[^\s'"\\;&|()<>`]|\\[^\n"'])++)(?!\())"""
_UNTIL_QUOTE = r"""(?P<bare>[^'"\\\n]+)"""
_ARGUMENTS = r"\b[^\n|;&]{0,300}?\s"

_SECRETS = [
    re.compile(pattern, re.VERBOSE)
    for pattern in (
        # Known by what stands before them.
        rf"(?i){_NAME} (?:=(?!=)|:(?![\s/:?=-])) {_VALUE}",
        rf"(?:PASSWORD|PASSWD|SECRET|TOKEN|_KEY)_(?!FILE|PATH|DIR|URL)[A-Z\d_]{{1,30}}= {_VALUE}",
        rf"(?i)\$\{{\w{{0,60}}{_NAME}:?[-=](?P<bare>[^\s}}]+)\}}",
        rf"""(?i){_NAME} \\?['"]?\]? [ \t]*(?::=|=>|[:=])[ \t]* (?:{_QUOTED})""",
        rf"""(?im)(?:^[ \t]*|['"])[\w.-]{{0,60}}{_NAME}:[ \t]+
            (?P<bare>[^\s'"\\]+)(?=['"\\]|\s*$)""",
        rf"(?i)(?:\s-[\w-]{{0,40}}|\bset\s+\S{{0,80}}){_NAME} [ \t]+(?!-) {_VALUE}",
        rf"(?i)\bauthorization:[ \t]*+(?:(?:bearer|basic|token|digest)[ \t]+)?+{_UNTIL_QUOTE}",
        rf"(?i)\bcookie:[ \t]*+{_UNTIL_QUOTE}",
        r"(?i)\bbearer[ \t]+(?P<bare>[\w.~+/=-]{8,})",
        r"""://[^\s/:@'"]{0,100}:(?P<bare>[^\s/'"]{1,200})@""",
        rf"(?i)\b(?:password|identified\s+by)\s+(?:{_QUOTED})",
        rf"\b(?:mysql\w*|mariadb[\w-]*|7z){_ARGUMENTS}-p{_VALUE}",
        rf"\bsqlcmd{_ARGUMENTS}-P{_VALUE}",
        rf"\b(?:sshpass|login|mongo\w*){_ARGUMENTS}-p[ \t]*{_VALUE}",
        rf"\b(?:(?:redis-cli|https?){_ARGUMENTS}-a|(?:zip|unzip|sqlcmd){_ARGUMENTS}-P)\ {_VALUE}",
        rf"\b(?:openssl{_ARGUMENTS}-[kK]|ldap\w+{_ARGUMENTS}-w|curl{_ARGUMENTS}(?:-b|--cookie))"
        rf"\ {_VALUE}",
        rf"""\bcurl{_ARGUMENTS}(?:-[a-zA-Z]*u|--user)[ =]?['"]?[^\s:'"]*:(?P<bare>[^\s'"]+)""",
        rf"\bsecret\ set{_ARGUMENTS}(?:-b|--body)[ =]{_VALUE}",
        rf"--from-literal[ =][\w.-]+={_VALUE}",
        rf"\b(?:echo|printf)\ (?:-n\ |'%s'\ )?{_VALUE}\s*\|[^\n|]{{0,200}}"
        r"(?:-stdin|--with-token|sudo\ -S|\bsecret\b|passwd)",
        # Known by their own form.
        r"(?s)PRIVATE\ KEY-----\s*(?P<bare>[\w\s+/=:,\\]{16,})",
        r"""\b(?P<bare>(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k[-_](?:live|test|ant|proj)
            |npm_(?![a-z]+_)|pypi-A|hf_(?![a-z]+_)|AIza|ya29\.|dp\.(?:st|pt)\.|SG\.)[\w.-]{12,}
            |(?:AKIA|ASIA)[A-Z0-9]{12,}|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)""",
        r"(?:hooks\.slack\.com/services|/api/webhooks)/(?P<bare>[\w/-]+)",
    )
]
_LONG_RUN = re.compile(r"[A-Za-z0-9+]{20,}={0,2}|[A-Za-z0-9]{8,}(?:[_/+-][A-Za-z0-9]{4,}){1,4}")
_REFERENCE = re.compile(r"\$[\w{(]|\$$|`|\{\w*\}$|os\.(?:environ|getenv)|process\.env")
_NAMES_COMMIT = re.compile(r"\bgit\b|commits?/|sha\d*\b", re.IGNORECASE)
_SHORTEST_KNOWN = 6
_MOST_KNOWN = 1000


class Masker:
    """What gave itself away in one text is hidden in all later ones too."""

    def __init__(self) -> None:
        self._known: set[str] = set()

    def learn(self, text: str) -> list[tuple[int, int]]:
        """Returns where the text's own secrets are."""
        spans = list(_spans(text))
        for start, end in spans:
            value = text[start:end]
            # A password such as `postgres` is also the name of much else.
            is_word = value.isalpha() and value.islower()
            if len(value) >= _SHORTEST_KNOWN and not is_word and len(self._known) < _MOST_KNOWN:
                self._known.add(value)
        return spans

    def __call__(self, text: str) -> str:
        spans = self.learn(text)
        for value in self._known:
            if value in text:
                spans += (found.span() for found in re.finditer(re.escape(value), text))
        pieces: list[str] = []
        at = 0
        for start, end in sorted(spans):
            if start > at or not pieces:
                pieces += [text[at:start], MASK]
            at = max(at, end)
        return "".join(pieces) + text[at:]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for pattern in _SECRETS:
        for found in pattern.finditer(text):
            group = found.lastgroup or ""
            is_literal = group == "single" and not re.fullmatch(r"\$\{?\w+\}?", found[group])
            if is_literal or not _REFERENCE.match(found[group]):
                yield found.span(group)
    for found in _LONG_RUN.finditer(text):
        if _is_random(found[0], text[max(found.start() - 100, 0) : found.start()]):
            yield found.span()


def _is_random(run: str, before: str) -> bool:
    """Names change between capitals, small letters and digits far less often than keys do."""
    if re.fullmatch(r"[0-9a-fA-F]{32,}", run):
        return not (len(run) in (40, 64) and _NAMES_COMMIT.search(before))
    kinds = [c.isupper() + 2 * c.isdigit() for c in run if c.isalnum()]
    changes = sum(a != b for a, b in pairwise(kinds))
    is_mixed = len(set(kinds)) == 3 or (len(kinds) >= 32 and run.isalnum() and 2 in kinds)
    return len(kinds) >= 20 and is_mixed and changes > 0.36 * len(kinds)
