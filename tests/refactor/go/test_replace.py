"""The exact text that a merge leaves in Go."""

import pytest

from tests.refactor.go.sources import GO_MOD, MODULE, OTHER, caller, changed, function, source
from tests.refactor.merging import merge_all, merge_change

UTIL = "internal/util/text.go"
CART = "internal/cart/cart.go"
KEEPER = {UTIL: source("util", "strings", function("Slug", "// Slug joins words."))}
BESIDE = {"internal/cart/a.go": source("cart", "strings", function("Slug", "// Slug joins words."))}
COPY = function("shorten")
CALLING = source("cart", "./internal/util", caller("util.Slug"))


def cart(*declarations, imports="strings"):
    return {CART: source("cart", imports, *declarations)}


def calling(*declarations):
    return {CART: source("cart", "./internal/util", *declarations)}


def with_pattern(name):
    first = "text = spaces.ReplaceAllString(pad(text), dash)"
    return function(name, first=first), "func pad(text string) string { return text + dash }"


SPACES = "var spaces = regexp.MustCompile(`\\s+`)"
SCOPES = """type row struct{ shorten string }

func (r row) Names(shorten int) (row, string) {
\t_ = shorten
\treturn row{shorten: r.shorten}, ""
}

func Locals(all []any) {
\tif shorten := @("", 0); shorten != "" {
\t\tprintln(shorten)
\t}
\tfor _, shorten := range all {
\t\tswitch shorten := shorten.(type) {
\t\tcase int:
\t\t\tprintln(shorten)
\t\t}
\t}
\tapply := @
\tvar shorten = apply("", 1)
shorten:
\tfor shorten != "" {
\t\tbreak shorten
\t}
}"""

CASES = {
    "in one package, with its tests and its other builds": (
        BESIDE
        | cart(function("shorten", "// shorten cuts."), caller("shorten"))
        | {
            "internal/cart/b_windows.go": source("cart", "", caller("shorten", "Win")),
            "internal/cart/b_test.go": source("cart", "", caller("shorten", "check")),
        },
        {
            CART: source("cart", "", caller("Slug")),
            "internal/cart/b_windows.go": source("cart", "", caller("Slug", "Win")),
            "internal/cart/b_test.go": source("cart", "", caller("Slug", "check")),
        },
    ),
    "fields, keys, labels and locals are no uses": (
        BESIDE | cart(COPY, SCOPES.replace("@", "shorten")),
        cart(SCOPES.replace("@", "Slug"), imports=""),
    ),
    "from a package of helpers": (KEEPER | cart(COPY, caller("shorten")), {CART: CALLING}),
    "a new group after the standard library's": (
        KEEPER | cart(COPY, caller("shorten"), "var _ = os.Args", imports="os strings"),
        cart(caller("util.Slug"), "var _ = os.Args", imports="os | ./internal/util"),
    ),
    "in order in the module's group": (
        KEEPER | cart(COPY, caller("shorten"), imports="strings | x.org/y | ./a ./z"),
        cart(caller("util.Slug"), imports="x.org/y | ./a ./internal/util ./z"),
    ),
    "among other modules' where the package has them so": (
        KEEPER
        | cart(COPY, caller("shorten"), imports="strings | x.org/y")
        | {"internal/cart/b.go": source("cart", "./a x.org/y", OTHER)},
        cart(caller("util.Slug"), imports="./internal/util x.org/y"),
    ),
    "under the file's own alias": (
        KEEPER
        | {
            CART: f'package cart\n\nimport "strings"\nimport u "{MODULE}/internal/util"\n\n'
            f"{COPY}\n\n{caller('shorten')}\n"
        },
        {CART: f'package cart\n\nimport u "{MODULE}/internal/util"\n\n{caller("u.Slug")}\n'},
    ),
    "a file's first import, and a second beside a bare one": (
        KEEPER
        | cart(COPY, OTHER)
        | {
            "internal/cart/b.go": source("cart", "", caller("shorten")),
            "internal/cart/c.go": source("cart", "", 'import "os"', caller("shorten", "C")),
        },
        cart(OTHER, imports="")
        | {
            "internal/cart/b.go": source(
                "cart", "", f'import "{MODULE}/internal/util"', caller("util.Slug")
            ),
            "internal/cart/c.go": source("cart", "os | ./internal/util", caller("util.Slug", "C")),
        },
    ),
    "exported in place, with an initialism and the better comment": (
        {
            UTIL: source("util", "strings", function("urlSlug", "// urlSlug."), caller("urlSlug")),
            **cart(function("shorten", "// shorten joins the first words."), caller("shorten")),
        },
        {
            UTIL: source(
                "util",
                "strings",
                function("URLSlug", "// URLSlug joins the first words."),
                caller("URLSlug"),
            ),
            **calling(caller("util.URLSlug")),
        },
    ),
    "exported in a program that offers no library": (
        {
            "cmd/shop/main.go": source("main", "", "func main() {}"),
            "pkg/util/a.go": source("util", "strings", function("slug")),
            "pkg/cart/a.go": source("cart", "strings", COPY, caller("shorten")),
        },
        {
            "pkg/util/a.go": source("util", "strings", function("Slug")),
            "pkg/cart/a.go": source("cart", "./pkg/util", caller("util.Slug")),
        },
    ),
    "exported for code that has tests too": (
        {
            UTIL: source("util", "strings", function("slug")),
            "internal/cart/a_test.go": source(
                "cart", "./internal/util", caller("shorten", "check")
            ),
        }
        | cart(COPY, caller("shorten")),
        {
            UTIL: source("util", "strings", function("Slug")),
            "internal/cart/a_test.go": source(
                "cart", "./internal/util", caller("util.Slug", "check")
            ),
            CART: CALLING,
        },
    ),
    "an internal package's exported name, with its importers": (
        KEEPER
        | cart(function("Shorten"), OTHER)
        | {"main.go": source("main", "./internal/cart", caller("cart.Shorten"))},
        cart(OTHER, imports="")
        | {"main.go": source("main", "./internal/util", caller("util.Slug"))},
    ),
    "a library's exported name forwards": (
        KEEPER | {"web/web.go": source("web", "strings", function("Cut", "// Cut cuts."))},
        {
            "web/web.go": source(
                "web",
                "./internal/util",
                "// Cut cuts.\nfunc Cut(text string, limit int) string {\n"
                "\treturn util.Slug(text, limit)\n}",
            )
        },
    ),
    "what only the copy used goes, and the rest is lined up again": (
        {UTIL: source("util", "regexp strings", 'const dash = "-"', SPACES, *with_pattern("Slug"))}
        | cart(
            'const (\n\tdash = "-" // joins\n\tn    = 1   // counts\n)',
            SPACES,
            caller("shorten"),
            "// Helpers",
            *with_pattern("shorten"),
            imports="regexp strings",
        ),
        calling("const (\n\tn = 1 // counts\n)", caller("util.Slug")),
    ),
    "trailing comments stay in their column": (
        KEEPER | cart(COPY, 'func F() {\n\tshorten("", 1) // one\n\tprintln()      // two\n}'),
        calling('func F() {\n\tutil.Slug("", 1) // one\n\tprintln()        // two\n}'),
    ),
    "comments follow a name that is no plain word": (
        KEEPER | cart(function("cutText"), "// Show calls cutText.\n" + caller("cutText")),
        calling("// Show calls util.Slug.\n" + caller("util.Slug")),
    ),
    "a name that tells its file gives way to what both share": (
        {
            f"internal/cart/{name.lower()}.go": source(
                "cart", "strings", function(f"cut{name}Title"), caller(f"cut{name}Title", name)
            )
            for name in ("Book", "Film")
        },
        {
            "internal/cart/book.go": source(
                "cart", "strings", function("cutTitle"), caller("cutTitle", "Book")
            ),
            "internal/cart/film.go": source("cart", "", caller("cutTitle", "Film")),
        },
    ),
    "one of two small packages exports it": (
        cart(COPY, caller("shorten"))
        | {"internal/user/user.go": source("user", "strings", COPY, caller("shorten"))},
        cart(function("Shorten"), caller("Shorten"))
        | {"internal/user/user.go": source("user", "./internal/cart", caller("cart.Shorten"))},
    ),
    "from a small sibling that loads nothing new": (
        cart(COPY, caller("shorten"), imports="strings | ./db")
        | {
            "db/db.go": source("db", "", OTHER),
            "internal/user/user.go": source("user", "strings | ./db", function("Slug")),
        },
        cart(caller("user.Slug"), imports="./db ./internal/user"),
    ),
    "siblings share a home in a package of helpers": (
        cart(COPY, caller("shorten"))
        | {
            "internal/user/user.go": source("user", "strings", COPY, caller("shorten")),
            "internal/util/util.go": source("util", "", OTHER),
        },
        calling(caller("util.Shorten"))
        | {
            "internal/user/user.go": source("user", "./internal/util", caller("util.Shorten")),
            "internal/util/util.go": source(
                "util", "", 'import "strings"', OTHER, function("Shorten")
            ),
        },
    ),
}


@pytest.mark.parametrize(("before", "after"), CASES.values(), ids=CASES)
def test_merged(project, before, after):
    result = merge_all(project, GO_MOD | before)
    assert changed(project) == after
    assert not result["left"]


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: f"\ufeff{text}",
    "no final newline": lambda text: text.rstrip("\n"),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_other_bytes_stay(project, saved):
    text = source("cart", "strings", COPY, "// é\n" + caller("shorten"))
    merge_all(project, GO_MOD | KEEPER | {CART: saved(text).encode()})
    assert changed(project) == {CART: saved(calling("// é\n" + caller("util.Slug"))[CART])}


def test_into_a_new_package_with_what_it_needs(project):
    pieces = 'const dash = "-"', SPACES, *with_pattern("shorten"), caller("shorten")
    licence = "// Copyright The Shop."
    tree = {
        f"{name}/a.go": source(name, "regexp strings", *pieces, above=licence)
        for name in ("cart", "user")
    }
    result = merge_all(project, GO_MOD | tree, into="internal/words/words.go")
    assert changed(project) == {
        path: source(path[:4], "./internal/words", caller("words.Shorten"), above=licence)
        for path in tree
    } | {
        "internal/words/words.go": source(
            "words", "regexp strings", SPACES, pieces[0], *with_pattern("Shorten"), above=licence
        )
    }
    assert not result["left"]


def test_into_another_file_of_the_same_package(project):
    tree = cart(COPY, caller("shorten")) | {
        "internal/cart/b.go": source("cart", "strings", function("cut"), caller("cut", "B"))
    }
    merge_all(project, GO_MOD | tree, into="internal/cart/text.go")
    assert changed(project) == {
        CART: source("cart", "", caller("cut")),
        "internal/cart/b.go": source("cart", "", caller("cut", "B")),
        "internal/cart/text.go": source("cart", "", 'import "strings"', function("cut")),
    }


def test_into_a_sibling_that_the_user_names(project):
    user = {"internal/user/user.go": source("user", "strings", function("Slug"))}
    merge_all(project, GO_MOD | cart(COPY, caller("shorten")) | user, into="internal/user/user.go")
    assert changed(project) == cart(caller("user.Slug"), imports="./internal/user")


def report(kind, middle):
    """A function that is mostly about something else."""
    steps = (f"\tif count > {n} {{\n\t\tprintln(count - {n})\n\t}}\n" for n in range(8))
    start = f"func Report(title string, count {kind}) {{\n{''.join(steps)}"
    return f"{start}{middle}\tprintln(name)\n}}"


BLOCK = """\twords := strings.Fields(title)
\tif len(words) > int(count) {
\t\twords = append(words[:count], "...")
\t}
\tfor i, word := range words {
\t\twords[i] = strings.ToLower(word)
\t}
\tname := strings.Join(words, "-")
"""


def merge_block(project, kind):
    keeper = {UTIL: KEEPER[UTIL].replace("> limit", "> int(limit)")}
    before = cart(report(kind, "\tname := title\n"), imports="")
    return merge_change(project, GO_MOD | keeper | before, cart(report(kind, BLOCK)))


def test_a_block_becomes_a_call(project):
    merge_block(project, "int")
    assert changed(project) == calling(report("int", "\tname := util.Slug(title, count)\n"))


def test_a_block_with_another_type_stays(project):
    (left,) = merge_block(project, "Count")["left"]
    assert "the type of `count`" in left["reason"]


def test_a_helper_that_stays_in_use_is_merged_with_the_one_in_the_new_home(project):
    steps = "".join(
        f'\ttext = shorten(text, {n}) + strings.Repeat("x", len(text))\n' for n in range(4)
    )
    title = f"func title(text string) string {{\n{steps}\treturn text\n}}"
    pieces = title, COPY, caller("shorten"), "var Name = title"
    tree = {f"internal/{name}/a.go": source(name, "strings", *pieces) for name in ("cart", "user")}
    merge_all(project, GO_MOD | tree | {"internal/util/util.go": source("util", "", OTHER)})
    after = changed(project)
    assert sum(text.count("strings.Fields") for text in after.values()) == 1
    assert "util.Shorten(" in after["internal/cart/a.go"]
