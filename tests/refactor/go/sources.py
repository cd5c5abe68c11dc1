"""Pieces of small Go modules."""

MODULE = "example.com/shop"
GO_MOD = {"go.mod": f"module {MODULE}\n\ngo 1.22\n"}
OTHER = "func Other() {}"
_BODY = """(text string, limit int) string {
\tparts := strings.Fields(text)
\tif len(parts) > limit {
\t\tparts = append(parts[:limit], "...")
\t}
\tfor at, part := range parts {
\t\tparts[at] = strings.ToLower(part)
\t}
\treturn strings.Join(parts, "-")
}"""


def function(name, above="", first=""):
    """The one that gets copied, with a comment `above` it and maybe a `first` statement."""
    body = _BODY.replace("{\n", f"{{\n\t{first}\n", 1) if first else _BODY
    return f"{above}\nfunc {name}{body}".lstrip("\n")


def caller(callee, name="Show"):
    return f'func {name}() string {{\n\treturn {callee}("a b", 1)\n}}'


def source(package, imports, *declarations, above=""):
    """`imports` are words. `|` starts a group, and `./` stands for the module."""
    paths = [word.replace("./", f"{MODULE}/") for word in imports.split()]
    lines = ["" if path == "|" else f'\t"{path}"' for path in paths]
    block = "import (\n" + "\n".join(lines) + "\n)" if lines else ""
    return "\n\n".join(filter(None, [above, f"package {package}", block, *declarations])) + "\n"


def changed(project):
    """The text of each file that is not as it was committed."""
    status = project.git("status", "--porcelain", "--untracked-files=all")
    return {path: project.read(path) for path in status.split()[1::2]}
