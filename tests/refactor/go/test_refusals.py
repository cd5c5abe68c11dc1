"""What a merge in Go leaves alone, and why."""

import pytest

from fn_registry.refactor.go.reach import is_built_with
from tests.refactor.go.sources import GO_MOD, MODULE, OTHER, caller, function, source
from tests.refactor.merging import merge_change

UTIL, CART = "internal/util/text.go", "internal/cart/cart.go"
SLUG, COPY, CALLER = function("Slug"), function("shorten"), caller("shorten")


def util(*declarations, imports="strings", path=UTIL, package="util", above=""):
    return {path: source(package, imports, *(declarations or [SLUG]), above=above)}


def cart(*declarations, imports="strings", path=CART, package="cart", above=""):
    return {path: source(package, imports, *(declarations or [COPY, CALLER]), above=above)}


def beside(name, *declarations, imports="", package="cart", above=""):
    return cart(
        *declarations, imports=imports, path=f"internal/cart/{name}", package=package, above=above
    )


def both(first, imports):
    return (
        util(function("Slug", first=first), imports=imports),
        cart(function("shorten", first=first), CALLER, imports=imports),
    )


def shadowing(name):
    return f'func Show({name} int) string {{\n\treturn shorten("", {name})\n}}'


TRACE = "func trace() {\n\tprintln(runtime.Caller(1))\n}"
PATTERN, MATCH = "var Word = regexp.MustCompile(`a+`)", "text = Word.FindString(text)"
NOISY = {"internal/noisy/a.go": source("noisy", "", "func init() { println() }", OTHER)}
# The files that stand, those that add the copy, the cause, and a part of the reason.
CASES = {
    "init": (util(SLUG, "func init() {}"), cart(), "acts on import", f"{UTIL}:18 runs"),
    "an initialiser": (util(SLUG, "var x = Slug(``, 1)"), cart(), "acts on import", f"{UTIL}:18"),
    "a package that registers": (
        util(imports="expvar strings"),
        cart(),
        "acts on import",
        "expvar",
    ),
    "an init that would no longer run": (
        NOISY
        | util(function("Slug", first="noisy.Other()"), imports="strings ./internal/noisy")
        | beside("b_test.go", OTHER, imports="./internal/util"),
        cart(function("shorten", first="noisy.Other()"), OTHER, imports="strings ./internal/noisy"),
        "acts on import",
        "would no longer do",
    ),
    "a cycle": (
        util(imports="strings ./b") | {"b/b.go": source("b", "./internal/cart")},
        cart(),
        "cycle",
        f"loads the package of {CART}",
    ),
    "a cycle through tests": (
        util() | util(OTHER, imports="./internal/cart", path="internal/util/a_test.go"),
        cart(),
        "cycle",
        "tests of",
    ),
    "a parameter hides the package": (util(), cart(COPY, shadowing("util")), "name", f"{CART}:19"),
    "a parameter hides the keeper": (
        beside("a.go", SLUG, imports="strings"),
        cart(COPY, shadowing("Slug")),
        "name",
        "hides `Slug`",
    ),
    "the package's name is taken": (
        util() | beside("a.go", "var (\n\tutil = 1\n)"),
        cart(),
        "name",
        "`util` is taken",
    ),
    "the exported name is taken": (
        util(function("slug"), "type Slug int"),
        cart(),
        "name",
        f"`Slug` is taken in {UTIL}",
    ),
    "a builtin is redeclared": (
        util() | beside("a.go", "func len(any) int { return 0 }"),
        cart(),
        "name",
        "own `len`",
    ),
    "a dot import of the copy": (
        util()
        | {"main.go": source("main", "", f'import . "{MODULE}/internal/cart"', caller("Cut"))},
        cart(function("Cut"), OTHER),
        "callers",
        "main.go",
    ),
    "linkname": (
        util() | {"x/x.go": source("x", "", f"//go:linkname f {MODULE}/internal/cart.shorten")},
        cart(),
        "reflection",
        "x/x.go",
    ),
    "a directive": (
        util(function("Slug", "//go:noinline")),
        cart(function("shorten", "//go:noinline"), CALLER),
        "build",
        "//go:noinline",
    ),
    "assembly": (util() | {"internal/cart/a.s": "CALL ·shorten(SB)\n"}, cart(), "build", "a.s"),
    "cgo": (util(), cart(imports="C strings"), "build", "cgo"),
    "the stack": (*both("runtime.Caller(0)", "runtime strings"), "reflection", "runtime.Caller"),
    "a helper that looks at the stack": (
        util(function("Slug", first="trace()"), TRACE, imports="runtime strings")
        | cart(TRACE, imports="runtime"),
        cart(function("shorten", first="trace()"), TRACE, CALLER, imports="runtime strings"),
        "reflection",
        "`trace`",
    ),
    "inits that would swap": (
        util() | NOISY,
        cart(COPY, CALLER, "func init() {}"),
        "order",
        "internal/noisy",
    ),
    "helpers would depend on a feature": (cart(SLUG), util(COPY, CALLER), "dependency", "helpers"),
    "a pattern that is set, in one package": (
        beside("a.go", function("Slug", first=MATCH), PATTERN, imports="regexp strings")
        | beside("b.go", "func Reset() { Other = nil }"),
        cart(
            function("shorten", first=MATCH.replace("Word", "Other")),
            PATTERN.replace("Word", "Other"),
            CALLER,
            imports="regexp strings",
        ),
        "state",
        "may set `Other`",
    ),
    "a pattern that another file sets": (
        util(function("Slug", first=MATCH), PATTERN, imports="regexp strings")
        | beside("a.go", "func Use(own *regexp.Regexp) { Word = own }", imports="regexp"),
        cart(function("shorten", first=MATCH), PATTERN, CALLER, imports="regexp strings"),
        "state",
        "a.go:7 may set `Word`",
    ),
    "a pattern that another package sets": (
        util(function("Slug", first=MATCH), PATTERN, imports="regexp strings")
        | {"main.go": source("main", "./internal/util", "func main() { util.Word = nil }")},
        cart(function("shorten", first=MATCH), PATTERN, CALLER, imports="regexp strings"),
        "state",
        "main.go:7 may set `Word`",
    ),
    "a package named init": (
        util(path="internal/init/a.go", package="init"),
        cart(),
        "name",
        "a name of its own",
    ),
    "a type's name": (
        *both('type t int; fmt.Printf("%T", t(1))', "fmt strings"),
        "reflection",
        "package's name",
    ),
    "a private method": (
        *both("_, _ = any(text).(interface{ size() })", "strings"),
        "out of reach",
        "`size`",
    ),
    "its identity": (
        util(),
        cart(COPY, "var at = reflect.ValueOf(table[0]).Pointer()", "var table = []any{shorten}"),
        "reflection",
        "which function",
    ),
    "a generator": (
        util() | beside("a.go", "//go:generate wrap shorten", OTHER),
        cart(),
        "reflection",
        "a.go:3",
    ),
    "a generated caller": (
        util() | beside("a.go", CALLER, above="// Code generated by x. DO NOT EDIT."),
        cart(COPY, OTHER),
        "file",
        "generated",
    ),
    "a keeper for one platform": (
        util(path="internal/util/a_linux.go"),
        cart(),
        "build",
        "a_linux",
    ),
    "a keeper that a tag leaves out": (util(above="//go:build !race"), cart(), "build", UTIL),
    "twins": (
        util() | beside("a.go", "var shorten = f", above="//go:build fast"),
        cart(above="//go:build !fast"),
        "build",
        "twin",
    ),
    "another's internal": (util(path="web/internal/util/a.go"), cart(), "out of reach", "internal"),
    "package main": (
        util(path="tool/a.go", package="main"),
        cart(),
        "out of reach",
        "package main",
    ),
    "a library's API": (
        util(function("slug"), path="util/a.go"),
        cart(),
        "out of reach",
        "public API",
    ),
    "another module": (
        util(path="util/a.go") | {"util/go.mod": "module example.com/util\n"},
        cart(),
        "dependency",
        "another module",
    ),
    "a large sibling": (
        util(function("slug"), path="internal/user/a.go", package="user")
        | {f"internal/user/{name}.go": source("user", "") for name in "bcde"},
        cart(),
        "dependency",
        "helpers",
    ),
    "more packages": (util(imports="strings x.org/y"), cart(), "dependency", "`x.org/y` too"),
    "a copy on purpose": (
        util(),
        cart(function("shorten", "// shorten is copied to avoid a dependency."), CALLER),
        "dependency",
        "on purpose",
    ),
    "another package's tests": (
        util(path="internal/util/a_test.go"),
        cart(path="internal/cart/a_test.go"),
        "tests",
        "its own package",
    ),
    "foo against foo_test": (
        beside("b_test.go", SLUG, imports="strings"),
        cart(path="internal/cart/a_test.go", package="cart_test"),
        "tests",
        "its own package",
    ),
    "a file that would be empty": (util(), cart(COPY), "layout", f"left of {CART}"),
    "names with other numbers": (
        beside("a.go", function("cut12"), imports="strings"),
        cart(function("cut16"), OTHER),
        "name",
        "numbers",
    ),
    "an example": (
        util() | beside("a_test.go", "func ExampleCut() {}"),
        cart(function("Cut"), OTHER),
        "reflection",
        "a_test.go",
    ),
    "a template": (
        util() | {"gen/a.tmpl": "cart.Cut({{.}})"},
        cart(function("Cut"), OTHER),
        "reflection",
        "gen/a.tmpl",
    ),
    "a script": (util(), cart(package="main", above="//go:build ignore"), "script", CART),
}


@pytest.mark.parametrize(("standing", "added", "cause", "reason"), CASES.values(), ids=CASES)
def test_refused(project, standing, added, cause, reason):
    result = merge_change(project, GO_MOD | standing, added)
    assert not result["merged"]
    (left,) = result["left"]
    assert left["cause"] == cause and reason in left["reason"], left["reason"]
    assert all(project.read(path) == text for path, text in (standing | added).items())


def test_what_one_platform_has_gets_no_home_in_all(project):
    old, new = function("Slug", first="syscall.Sync()"), function("cut", first="syscall.Sync()")
    standing = util(old, OTHER, imports="strings syscall", path="internal/util/a_linux.go")
    added = cart(new, OTHER, imports="strings syscall", path="internal/cart/a_linux.go")
    (left,) = merge_change(project, GO_MOD | standing, added, into="internal/x/x.go")["left"]
    assert left["cause"] == "build"


def test_state_stays_with_its_package(project):
    counting = function("Slug", first="calls++"), "var calls int"
    result = merge_change(project, GO_MOD | util(*counting), cart(*counting))
    assert not result["merged"]


@pytest.mark.parametrize(
    ("keeper", "caller", "holds"),
    [
        ("", "(linux)", True),
        ("(unix)", "(linux)", True),
        ("(cgo)", "(cgo && slow)", True),
        ("(cgo)", "", False),
        ("(!js)", "", False),
        ("(linux || darwin || windows)", "", False),
        ("(linux || darwin)", "(unix)", False),
        ("(go1.25)", "", False),
    ],
)
def test_builds(keeper, caller, holds):
    assert is_built_with(keeper, caller) == holds
