"""Names a step by the job that it does, so that its arguments can differ."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from fn_registry.reports.jobs.script import Step, Word
from fn_registry.shell import inner_commands, interpreters, launchers, looking, parser, programs

_SUBCOMMAND = re.compile(r"[a-z][a-z:_-]*[a-z](?::?[a-z0-9]+)?")
_IDENTIFIER = re.compile(r"\d+|[0-9a-f-]*\d[0-9a-f-]{6,}|.*[$\[{].*")
_CODE_WORD = re.compile(r"[A-Za-z_]\w+")
_DIGIT = re.compile(r"\d")
_SENDING_FLAGS = ("-f", "-F", "-d", "--field", "--raw-field", "--input", "--data", "--form")
_METHODS = ("POST", "PUT", "PATCH", "DELETE")

_CLOUD_PROGRAMS = ("aws", "az", "gcloud")  # with more subcommands than the table lists
_TASK_RUNNERS = ("bun", "deno", "mise", "npm", "pnpm", "turbo", "yarn")
# They only look, but at something remote, and with arguments that nobody knows by heart.
_ASKING_SERVICES = ("docker", "gh", "helm", "kubectl", *_CLOUD_PROGRAMS)

_LONG_FILTER = 100  # characters from which a jq or awk program is a job in itself
_ALIKE = 0.5  # the share of their words that two programs for one job have in common
_COMPARED = 300  # kinds of program; it keeps the work linear


def describe(steps: Iterable[Step], min_count: int) -> None:
    """Fills in what each step does. Programs given as text are compared with one another."""
    with_code = []
    for step in steps:
        _describe(step)
        if step.code:
            with_code.append(step)
    kinds = _kinds(with_code)
    sizes = Counter(kinds)
    for step, kind in zip(with_code, kinds, strict=True):
        if is_inline_script(step) or sizes[kind] >= min_count:
            step.name, step.is_work, step.is_everyday = f"{step.name} #{kind}", True, False
        else:
            step.code = None


def is_inline_script(step: Step) -> bool:
    return bool(step.code) and not {"python", "node", "bun", "tsx"}.isdisjoint(step.name.split())


def without_code(step: Step) -> str:
    """Its name, whichever filter shapes the answer. For GraphQL the code is the request."""
    return step.name if is_graphql(step) else step.name.partition(" #")[0]


def is_graphql(step: Step) -> bool:
    return step.address is not None and step.address.text == "graphql"


def is_identifier(segment: str) -> bool:
    """Of a path: a number, a hash or a variable."""
    return bool(_IDENTIFIER.fullmatch(segment))


def code_words(code: str) -> set[str]:
    return set(_CODE_WORD.findall(re.sub(r"(?m)^\s*#.*", "", code)))


def likeness(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / max(len(ours | theirs), 1)


def _describe(step: Step) -> None:
    texts = [word.text for word in step.words]
    # With one word more, so that a lone word is not read as a command line.
    given = [each for each in parser.given([*texts, ""], step.stdin) if each.program]
    if not given:
        step.name = texts[0].partition("=")[0]
        return
    is_whole = given[0].words[-1:] == [""]  # else it is the text of an `sh -c`
    step.program_at = max(len(texts) + 1 - len(given[0].words), 0) if is_whole else 0
    if is_whole:
        given[0].words.pop()
    names, everyday = [], []
    for command in (each for outer in given for each in inner_commands.unpacked(outer)):
        if command.program:
            head = _head(command)
            step.head.update(head, command.words[:1])
            names += [*head, *_find_parts(step, command, head)]
            if _is_work(command, head):
                everyday.append(is_everyday(" ".join(head)))
    step.name, step.is_work, step.is_everyday = " ".join(names), bool(everyday), all(everyday)


def _head(command: parser.Command) -> list[str]:
    """The program and its subcommands."""
    head = [launchers.plain_name(command.program)]
    after_flag = False
    for word in command.words[1:12]:
        listed = programs.SUBCOMMANDS.get(" ".join(head), "").split()
        if word in listed or f"{word}?" in listed:
            head.append(word)
        elif word.startswith("-"):
            after_flag = "=" not in word
            continue
        elif not after_flag:
            if not (_takes_subcommand(head) and _SUBCOMMAND.fullmatch(word)):
                break
            head.append(word)
        after_flag = False
    return head


def _takes_subcommand(head: list[str]) -> bool:
    if head[0] in _CLOUD_PROGRAMS:
        return len(head) < 3
    if len(head) == 1:
        return head[0] in programs.SUBCOMMANDS or not programs.is_known(head[0])
    return head[0] in _TASK_RUNNERS and head[1:] == ["run"]


def _find_parts(step: Step, command: parser.Command, head: list[str]) -> list[str]:
    """Notes the step's address and code, and gives what they add to its name."""
    words, more = command.words, []
    by_text: dict[str, Word] = {word.text: word for word in (*step.words, *step.redirected)}
    code = interpreters.inline_code(head[0], words, command.stdin)[0]
    if head[0] in programs.FILTERS or head[1:] == ["api"] or head[0] == "gh":
        filters = (b for a, b in pairwise(words) if a in ("--jq", "-q"))
        longest = max(words if head[0] in programs.FILTERS else filters, key=len, default="")
        code = longest if len(longest) >= _LONG_FILTER else ""
    step.code = step.code or (by_text.get(code) if code else None)
    if head[1:] == ["api"]:
        path = next((w for w in words[2:] if re.fullmatch(r"graphql|[^\s=-][^\s=]*/\S*", w)), "")
        step.address = by_text.get(path)
        segments = path.partition("?")[0].strip("/").split("/")
        more.append("/".join("*" if is_identifier(each) else each for each in segments))
        if query := next((w for w in words if w.startswith("query=")), ""):
            step.code = by_text.get(query)
    if head[1:] == ["api"] or head[0] == "curl":
        method = next((w.removeprefix("-X") for w in words if w.endswith(_METHODS)), "")
        sends = any(word.partition("=")[0] in _SENDING_FLAGS for word in words)
        more += [method] if method in _METHODS else ["POST"] * sends
    return more


def _is_work(command: parser.Command, head: list[str]) -> bool:
    if "--help" in command.words or "$" in head[0] or " ".join(head) in programs.PREPARING:
        return False
    return not looking.only_looks(command.words) or (head[0] in _ASKING_SERVICES and len(head) > 1)


def is_everyday(step: str) -> bool:
    """For a program with its subcommands: whether any project's daily round has it."""
    program = step.partition(" ")[0]
    common = program in programs.EVERYDAY or program in programs.FILTERS
    return common and not step.startswith((*programs.NOT_EVERYDAY, "gh run"))


def _kinds(steps: list[Step]) -> list[int]:
    """A number for each step's code, shared with the earlier one that it is most like."""
    firsts: dict[str, list[tuple[set[str], int]]] = defaultdict(list)
    kinds = []
    for number, step in enumerate(steps):
        # Words with digits are mostly ids and numbered names, which differ from call to call.
        words = {w for w in code_words(step.code.text if step.code else "") if not _DIGIT.search(w)}
        earlier = firsts[step.name][-_COMPARED:]
        best, kind = max(((likeness(words, w), kind) for w, kind in earlier), default=(0, 0))
        if best < _ALIKE:
            firsts[step.name].append((words, kind := number))
        kinds.append(kind)
    return kinds
