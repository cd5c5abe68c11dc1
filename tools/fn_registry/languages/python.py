"""Python functions, classes, documented methods and scripts."""

import ast
import sys
import warnings
from collections.abc import Iterator

from fn_registry.core.function import Function, Kind
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree, UnparsableError
from fn_registry.languages import comments, python_modules
from fn_registry.languages.preamble import MAX_CONSTANT, Preamble
from fn_registry.languages.scripts import script, shebang

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

# With these a definition is an attribute or a type stub, and nobody calls it.
_NOT_CALLED = {"overload", "property", "cached_property", "setter", "deleter", "fixture"}
_SCRIPT_FOLDERS = {"scripts", "script", "bin"}


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
        return list(_File(tree, path, text, module).functions(private))
    except SyntaxError as error:
        # The file may be right for a later Python than the one that fn runs on.
        problem = f"does not parse as Python 3.{sys.version_info.minor}: {error.msg}"
        raise UnparsableError(problem, path, error.lineno or 1) from error
    except (RecursionError, MemoryError) as error:
        raise UnparsableError("does not parse: it is nested too deeply", path, 1) from error
    except ValueError as error:
        raise UnparsableError(f"does not parse: {error}", path, 1) from error


class _File:
    def __init__(self, tree: Tree, path: str, text: str, node: ast.Module) -> None:
        self.tree, self.path, self.text, self.node = tree, path, text, node
        self.lines = text.split("\n")
        self.preamble = Preamble()
        self.definitions: dict[str, _Definition] = {}
        self.exported: set[str] | None = None
        self.has_main_guard = False
        self.has_relative_import = False
        self._scan(node.body, conditional=False)

    def functions(self, private: bool) -> Iterator[Function]:
        is_script = self._is_script()
        if is_script:
            yield self._script()
        if not self.definitions:
            return
        module = python_modules.locate(self.path, self.tree.exists)
        for name, node in self.definitions.items():
            is_entry_point = is_script and (name == "main" or not self.has_main_guard)
            if not private and (is_entry_point or not self._is_public(name)):
                continue
            native = python_modules.import_line(module, self.path, name)
            if not isinstance(node, ast.ClassDef):
                yield self._function(node, "function", name, native)
                continue
            yield self._function(node, "class", name, native)
            for method in _methods(node):
                if private or (not method.name.startswith("_") and _docstring(method)):
                    yield self._function(method, "method", f"{name}.{method.name}", native)

    def _scan(self, statements: list[ast.stmt], conditional: bool) -> None:
        for node in statements:
            if isinstance(node, _Definition):
                if _is_called(node) and not (conditional and node.name in self.definitions):
                    self.definitions[node.name] = node
            elif isinstance(node, ast.Import | ast.ImportFrom):
                self._add_import(node)
            elif isinstance(node, ast.Assign):
                self._add_assignment(node, node.targets[0], node.value)
            elif isinstance(node, ast.AnnAssign | ast.AugAssign) and node.value:
                self._add_assignment(node, node.target, node.value)
            elif isinstance(node, ast.If) and _is_main_guard(node.test):
                self.has_main_guard = True
            elif isinstance(node, ast.If):
                self._scan(node.body + node.orelse, conditional=True)
            elif isinstance(node, ast.Try):
                fallbacks = [each for handler in node.handlers for each in handler.body]
                self._scan(node.body + node.orelse + fallbacks, conditional=True)
            elif isinstance(node, ast.Expr) and self.lines[node.lineno - 1].startswith("__all__."):
                self._export(node.value)

    def _add_import(self, node: ast.Import | ast.ImportFrom) -> None:
        source = ""
        if isinstance(node, ast.ImportFrom):
            source = f"from {'.' * node.level}{node.module or ''} "
            self.has_relative_import |= node.level > 0
        for alias in node.names:
            renamed = f" as {alias.asname}" if alias.asname else ""
            bound = alias.asname or alias.name.partition(".")[0]
            self.preamble.add_import(bound, f"{source}import {alias.name}{renamed}")

    def _add_assignment(self, node: ast.stmt, target: ast.expr, value: ast.expr) -> None:
        if not isinstance(target, ast.Name):
            return
        if target.id == "__all__":
            self._export(value)
        elif len(self.lines[node.lineno - 1]) <= MAX_CONSTANT:  # else: many statements on a line
            self.preamble.add_constant(target.id, self._source(node.lineno, node).lstrip())

    def _export(self, value: ast.expr) -> None:
        names = {str(each.value) for each in ast.walk(value) if isinstance(each, ast.Constant)}
        if names or isinstance(value, ast.List | ast.Tuple):  # else it is computed at run time
            self.exported = (self.exported or set()) | names

    def _is_public(self, name: str) -> bool:
        return not name.startswith("_") if self.exported is None else name in self.exported

    def _is_script(self) -> bool:
        folder, _, file_name = self.path.rpartition("/")
        is_meant_to_run = shebang(self.text) or folder.rpartition("/")[2] in _SCRIPT_FOLDERS
        if not (self.has_main_guard or (is_meant_to_run and any(map(_is_action, self.node.body)))):
            return False
        if self.has_relative_import or file_name == "__init__.py":  # it cannot be run by its path
            return False
        # Inside a package, a guard is mostly a demonstration.
        return bool(is_meant_to_run) or not self.tree.exists(f"{folder}/__init__.py".lstrip("/"))

    def _script(self) -> Function:
        docstring = _docstring(self.node)
        comment = docstring.split("\n") if docstring else comments.header(self.lines)
        return script(
            self.tree,
            self.path,
            self.text,
            lang="py",
            runner="python3",
            comment=comment,
            body=self.text,
        )

    def _function(self, node: _Definition, kind: Kind, symbol: str, native: str) -> Function:
        first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        if docstring := _docstring(node):
            doc = comments.from_docstring(docstring)
        elif comment := comments.hashes_above(self.lines, first - 1):
            doc = comments.from_comment(comment)
        else:
            doc = comments.Doc()
        source = self._source(first, node)
        if node.col_offset:
            source = source[node.col_offset :].replace("\n" + source[: node.col_offset], "\n")
        return Function(
            name=snake_case(symbol),
            lang="py",
            path=self.path,
            kind=kind,
            symbol=symbol,
            description=doc.description,
            notes=doc.notes,
            signature=self._signature(node, symbol),
            line=node.lineno,
            end_line=node.end_lineno or node.lineno,
            native=native,
            body=self.preamble.before(source),
        )

    def _signature(self, node: _Definition, symbol: str) -> str:
        if isinstance(node, ast.ClassDef):
            constructors = [each for each in _methods(node) if each.name == "__init__"]
            parameters = (
                self._parameters(constructors[-1]).removesuffix(" -> None") if constructors else ""
            )
            return f"class {symbol}{_without_self(parameters)}"
        parameters = self._parameters(node)
        keyword = "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
        return f"{keyword} {symbol}{_without_self(parameters) if '.' in symbol else parameters}"

    def _parameters(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> str:
        line = self.lines[node.lineno - 1]
        if line.endswith(":") and line.count("(") == line.count(")") > 0 and "#" not in line:
            return line[line.find("(") : -1].rstrip()  # nearly always; far cheaper than unparsing
        returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        return f"({', '.join(_spelt(node.args))}){returns}"

    def _source(self, first_line: int, node: ast.stmt) -> str:
        return "\n".join(self.lines[first_line - 1 : node.end_lineno])


def _spelt(spec: ast.arguments) -> Iterator[str]:
    """Parameters as people space them, which `ast.unparse` does not."""

    def one(parameter: ast.arg, default: ast.expr | None = None) -> str:
        annotation = f": {ast.unparse(parameter.annotation)}" if parameter.annotation else ""
        value = f"{' = ' if annotation else '='}{ast.unparse(default)}" if default else ""
        return parameter.arg + annotation + value

    positional = [*spec.posonlyargs, *spec.args]
    defaults = [None] * (len(positional) - len(spec.defaults)) + spec.defaults
    for count, pair in enumerate(zip(positional, defaults, strict=True), 1):
        yield one(*pair) + (", /" if count == len(spec.posonlyargs) else "")
    if spec.vararg or spec.kwonlyargs:
        yield f"*{one(spec.vararg) if spec.vararg else ''}"
    yield from map(one, spec.kwonlyargs, spec.kw_defaults)
    if spec.kwarg:
        yield f"**{one(spec.kwarg)}"


def _without_self(parameters: str) -> str:
    for receiver in ("(self, /, ", "(self, ", "(cls, "):
        if parameters.startswith(receiver):
            return "(" + parameters[len(receiver) :]
    return parameters.replace("(self)", "()", 1).replace("(cls)", "()", 1)


def _methods(node: ast.ClassDef) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    methods = {each.name: each for each in node.body if isinstance(each, _FUNCTIONS)}
    return [method for method in methods.values() if _is_called(method)]


def _docstring(node: _Definition | ast.Module) -> str:
    first = node.body[0] if node.body else None
    if isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant):
        text = first.value.value
        if isinstance(text, str):
            return text.encode(errors="replace").decode()  # an escape may spell a lone surrogate
    return ""


def _is_called(node: _Definition) -> bool:
    return not any(
        getattr(decorator, "id", getattr(decorator, "attr", "")) in _NOT_CALLED
        for decorator in node.decorator_list
    )


def _is_main_guard(test: ast.expr) -> bool:
    return isinstance(test, ast.Compare) and any(
        isinstance(side, ast.Constant) and side.value == "__main__"
        for side in (test.left, *test.comparators)
    )


def _is_action(node: ast.stmt) -> bool:
    """A statement that does work, as opposed to set-up such as `sys.path.insert(...)`."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        called = node.value.func
        return isinstance(called, ast.Name) or getattr(called, "attr", "") in (
            "exit",
            "run",
            "main",
        )
    return isinstance(node, ast.For | ast.While | ast.With | ast.Raise)
