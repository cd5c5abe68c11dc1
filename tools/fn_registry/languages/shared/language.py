"""What a language's file fills in. Hook path: a method that needs more imports it itself."""

from __future__ import annotations

import re

from fn_registry import languages
from fn_registry.core import system
from fn_registry.languages.shared import file_kinds, syntax_trees
from fn_registry.languages.shared.parsed import Definition, Parsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Function, Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.comments import Doc
    from fn_registry.languages.shared.entries import E, Lookup
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.preamble import Preamble
    from fn_registry.languages.shared.uses_in_code import Code

# Deeper ones stay part of what holds them, which keeps a file's bodies linear in its size.
_MAX_DEPTH = 8
_MAX_ERROR_CHARS = 20_000
# How a test case starts, in any language.
_TEST_CASE = (
    r"""^[ \t]*(?:(?:it|test|describe|suite|RSpec\.describe|Deno\.test)(?:\.\w+)*[( ]\s*["'`A-Z[]"""
    r"|(?:async def|def|public function) test(?:_|[A-Z])|func Test[A-Z_]|TEST(?:_\w+)?\("
    r"|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestCase|TestMethod)\b|#\[[\w:]*test\b)"
)
_TEST_SUPPORT = r"(?i)(?:mock_.*|test[_-]?(?:kit|utils?|helpers?|support))\.\w+"


class Place:
    """Where a file's definitions are imported from: the fields of that name in `Function`."""

    def __init__(self, module: str = "", package: str = "", form: str = "") -> None:
        self.module, self.package, self.form = module, package, form


class Language:
    line_comments: tuple[str, ...] = ("//",)
    block_comment: tuple[str, str] | None = ("/*", "*/")

    # Patterns for a whole file name, beyond those that `file_kinds` has for every language.
    test_files = ""
    generated_files = ""
    setup_files = ""
    vendored_folders: tuple[str, ...] = ()

    grammar = ""  # `package:function`
    syntax_file = "syntax"  # beside this one, with the `SYNTAX` by which its trees are compared
    definition_types: frozenset[str] = frozenset()  # the nodes that the query hands to `define`
    keywords: tuple[bytes, ...] = ()  # optional, for speed: each such node has one as its own child
    fragment_frames: tuple[tuple[str, str], ...] = ()  # what a lone method needs around it
    header = r"\b{0}\b"  # how the definition of `{0}` starts, for when parsing is too slow
    other_header = ""  # the same for a type, constant or alias, which a card may name too
    listed_visibilities: tuple[str, ...] = ("public",)
    # A test case whose group `body` may give way to `test_stub`: see `without_test_bodies`.
    test_case = ""
    test_stub = ""
    has_namesakes = False  # in one file: overloads, or versions of which a build takes one
    routes_to_libraries = True  # whether it has a line for another checkout, whose build is unknown
    script_runner = ""  # set where a shebang is all that makes a script
    script_hides_functions = False  # whether a card on a script always means the whole script

    # Files

    def is_test(self, path: str) -> bool:
        return file_kinds.is_test(path, self)

    def is_suite(self, path: str, text: str) -> bool:
        """Whether a test runner collects the file, unlike one that only has helpers for tests."""
        if not self.is_test(path):
            return False
        name = path.rpartition("/")[2]
        is_named_so = file_kinds.matches(self.test_files, name) or "_test." in name
        if is_named_so and not file_kinds.matches(_TEST_SUPPORT, name):
            return True
        return re.search(_TEST_CASE, text, re.MULTILINE) is not None

    def is_read_as_suite(self, file: Parsed) -> bool:
        """A card can list a function of any file, and then it has its import line."""
        is_listed = any(definition.listed for definition in file.definitions)
        return not is_listed and self.is_suite(file.path, file.text)

    def has_test_code(self, path: str, files: Neighbours) -> bool:
        return self.is_test(path)

    def own_folders(self, folder: str) -> str:
        """The part of a folder's path whose names say what it holds, unlike a package's name."""
        return folder

    def share_an_interface(self, symbol: str, other: str) -> bool:
        """Where a method is not marked as implementing one, whether these two are taken to."""
        return False

    def platform_of(self, path: str) -> set[str]:
        """The words of a path that limit the file to some builds."""
        return set()

    def is_machine_made(self, text: str) -> bool:
        return file_kinds.has_generated_mark(text)

    # Parsing

    def parse(self, path: str, text: str, fragment: bool = False) -> Parsed:
        from fn_registry.languages.shared import grammars

        file = Parsed(self, path, text)
        grammar = grammars.load(self.grammar_of(file), self.definition_types)
        code = self.code_of(file).encode(errors="replace") + b"\n"
        file.source, root = code, grammar.parse(code)
        if root is None:
            file.is_too_costly = True
            return file
        for before, after in self.fragment_frames if fragment and root.has_error else ():
            source = before.encode() + code + after.encode()
            if (framed := grammar.parse(source)) and not framed.has_error:
                file.source, root = source, framed
                break
        file.root, file.top, file.has_error = root, root.named_children, root.has_error
        if syntax_trees.breaks(root) and file.source is code:
            from fn_registry.languages.shared.recovery import Recovery

            recovery = Recovery(grammar, code, root)
            file.top, file.errors = recovery.top, recovery.errors
            self._collect(file, recovery.nodes)
        else:
            self._collect(file, grammar.find_by_keywords(root, file.source, self.keywords))
        self.settle(file)
        for definition in file.definitions:
            definition.inherit()
        if file.source is not code:  # the frame is not the fragment's
            file.definitions = [each for each in file.definitions if each.name != FRAME]
            for each in file.definitions:
                each.parent = None if each.parent and each.parent.name == FRAME else each.parent
        return file

    def _collect(self, file: Parsed, nodes: list[Node]) -> None:
        parent: Definition | None = None
        for node in nodes:
            while parent and not _holds(parent, node):
                parent = parent.parent
            if parent and parent.depth >= _MAX_DEPTH:
                continue
            found = self.define(file, node, parent)
            if found and found.name and not self._has_broken_header(found):
                file.definitions.append(parent := found)

    def _has_broken_header(self, definition: Definition) -> bool:
        if not definition.file.errors or (
            definition.kind == "class" and not definition.node.has_error
        ):
            return False
        body = definition.body
        errors = syntax_trees.breaks(definition.node)
        return any(error.start_byte <= (body or error).start_byte for error in errors)

    def grammar_of(self, file: Parsed) -> str:
        return self.grammar

    def code_of(self, file: Parsed) -> str:
        """What the grammar is given. Every line must stay where it is."""
        return file.text

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        """The definition that one of `definition_types` is, if it is one."""
        raise NotImplementedError

    def settle(self, file: Parsed) -> None:
        """Fill in what takes the whole file to know: by default, what is listed.

        That is what is public, less overrides, undocumented instance methods and later overloads.
        """
        for each in file.definitions:
            each.inherit()
        self.list_offered(file)

    def list_offered(self, file: Parsed) -> None:
        seen = set()
        for each in file.definitions:
            is_shared = each.visibility in self.listed_visibilities and not each.overrides
            each.listed = (
                is_shared and each.symbol not in seen and (file.is_test or not each.in_test)
            )
            if each.listed and each.kind == "method" and not each.is_static:
                each.listed = bool("".join(self.comment_of(each)).strip())
            seen.update([each.symbol] if each.listed else [])

    def body_of(self, definition: Definition) -> Node | None:
        return definition.node.child_by_field_name("body")

    def text_of(self, definition: Definition) -> str:
        return syntax_trees.text_of(definition.outer)

    def comment_of(self, definition: Definition) -> list[str]:
        """The comment just above a definition, less its markers."""
        return syntax_trees.comment_above(definition.file.lines, definition.first_line - 1, self)

    def still_defines(self, text: str, name: str) -> bool:
        """Whether `text` seems to define `name`. A call must not fit."""
        pattern = "|".join(filter(None, (self.header, self.other_header)))
        pattern = pattern.replace("{0}", re.escape(name))
        return re.search(pattern, text, re.MULTILINE | re.IGNORECASE) is not None

    # Reading for the index

    def read(self, tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
        """A file's listed definitions, or with `private` all that a card may point at."""
        from fn_registry.languages.shared import reading

        found = reading.functions(self, tree, path, text, for_cards=private)
        return reading.nameable(self, found) if private else [f for f in found if f.listed]

    def without_test_bodies(self, text: str) -> str:
        """Test cases are most of many repositories, and the index wants only their helpers."""

        def emptied(case: re.Match[str]) -> str:
            body = case["body"]
            if any(body.count(quote) % 2 for quote in ("`", '"""', "'''")):
                return case[0]  # it goes on, in a string that is not indented
            return case[0][: -len(body)] + self.test_stub + "\n" * body.count("\n")

        return re.sub(self.test_case, emptied, text, flags=re.MULTILINE) if self.test_case else text

    def lang_of(self, file: Parsed) -> str:
        return languages.of_text(file.path, file.text) or self.name

    @property
    def name(self) -> str:
        return languages.canonical(type(self).__name__)

    def damage(self, file: Parsed) -> tuple[int, set[str] | None] | None:
        """The line of an error that hides definitions, and their names: None for all of them."""
        if not file.errors:
            return None
        pattern = self.header.replace("{0}", r"([^\W\d][\w$]*)")
        known = {each.name for each in file.definitions}
        line = 0
        names: set[str] = set()
        for error in file.errors:
            lines = file.lines[error.start_point[0] : error.end_point[0] + 1]
            comment = (*self.line_comments, "/*", "* ")
            text = "\n".join(line for line in lines if not line.lstrip().startswith(comment))
            headers = re.finditer(pattern, text[:_MAX_ERROR_CHARS], re.MULTILINE)
            if lost := {found[found.lastindex or 0] for found in headers} - known:
                line, names = line or error.start_point[0] + 1, names | lost
        return (line, names) if names else None

    def script(self, tree: Tree, file: Parsed) -> Function | None:
        """The entry for a file that is run as a whole. It may unlist the file's definitions."""
        from fn_registry.languages.shared.scripts import script

        if not (self.script_runner and languages.shebang(file.text)):
            return None
        for each in file.definitions if self.script_hides_functions else ():
            each.listed = False
            each.visibility = "local" if each.visibility == "local" else "private"
        path, text, lang, runner = file.path, file.text, self.lang_of(file), self.script_runner
        comment = syntax_trees.opening_comment(file.top)
        return script(tree, path, text, lang=lang, runner=runner, comment=comment, body=text)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        return Place()

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        """Add the file's imports and constants."""

    def signature(self, definition: Definition) -> str:
        node, body = definition.node, definition.body
        end = body.start_byte if body else node.end_byte
        header = definition.file.source[node.start_byte : end]
        return syntax_trees.one_line(header.decode(errors="replace"), self.name)

    def doc(self, definition: Definition) -> Doc:
        from fn_registry.languages.shared import comments

        return comments.from_comment(self.comment_of(definition))

    # Using an entry

    def spell(self, entry: Record, folder: str) -> str:
        """The import line or command, as it works from `folder`; "" where there is none."""
        return ""

    def spell_script(self, entry: Record, folder: str) -> str:
        """The command from `folder`; "" for the usual one, which runs the file by its path."""
        return ""

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        """The line that `file_path` needs; "" if none is sure, and None if none would work.

        It answers `spell_in` and `reaches`, so no line is printed for what is out of reach.
        """
        return self.spell(entry, "")

    def _has_no_route(self, entry: Record) -> bool:
        return system.isabs(entry.path) and not self.routes_to_libraries

    def spell_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        """The line that code in `file_path` needs, if it `reaches` the entry; "" in doubt."""
        return "" if self._has_no_route(entry) else self.route(entry, file_path, files) or ""

    def name_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        """What `file_path` calls the entry by, once it has that line."""
        return entry.symbol

    def reaches(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        """Whether code in another file, `file_path`, may call the entry as it stands."""
        if entry.visibility not in ("public", "package") and not entry.card:
            return False
        if self._has_no_route(entry):
            return entry.visibility == "public" or bool(entry.card)
        return self.route(entry, file_path, files) is not None

    def offers(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        """Like `reaches`, but test code is only for tests, and a suite is never imported."""
        key = ("offers", entry.path, entry.symbol, file_path)
        return files.remembered(key, lambda: self._offers(entry, file_path, files))

    def _offers(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        is_of_a_library = system.isabs(entry.path)  # the folders above it say nothing
        if entry.card or is_of_a_library or not self.is_test(entry.path):
            return self.reaches(entry, file_path, files)
        if not (self.has_test_code(file_path, files) and self.reaches(entry, file_path, files)):
            return False
        if not self.is_suite(entry.path, files.text(entry.path)):
            return True
        return self.imports_nothing(self.spell_in(entry, file_path, files))

    def imports_nothing(self, line: str) -> bool:
        """Whether a line from `spell_in` is only a comment."""
        return line.startswith(tuple(f"{mark} " for mark in self.line_comments))

    def needs_an_object(self, entry: Record) -> bool:
        return entry.kind == "method"

    def uses(self, index: Lookup[E], code: Code) -> list[E]:
        """The entries that some code imports or calls."""
        members = re.findall(r"(?<!\w)([A-Z]\w*+)(?:\.|::)(\w+)", "\n".join(code.lines))
        found = index.by_symbol({f"{owner}.{name}" for owner, name in members}) if members else ()
        plain = code.by_name_alone(index, {call.rpartition(".")[2] for call in code.new_calls})
        return [each for each in found if languages.family(each.lang) == code.family] + plain


def _holds(definition: Definition, node: Node) -> bool:
    """A definition with a bracket left open runs on past its end, which the indent still shows."""
    if definition.node.end_byte <= node.start_byte:
        return False
    if not definition.file.errors or (definition.kind == "class" and not definition.node.has_error):
        return True
    row, lines = node.start_point[0], definition.file.lines
    if row < definition.line:
        return True
    own, other = (
        len(line) - len(line.lstrip()) for line in (lines[definition.line - 1], lines[row])
    )
    return other > own


FRAME = "FnFrame"  # the name of the class in a language's `fragment_frames`
