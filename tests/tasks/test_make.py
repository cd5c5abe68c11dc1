import pytest


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("lint: ## Checks it\n", "Checks it"),
        ("## lint: Checks it\nlint:\n", "Checks it"),
        ("# Checks it\n.PHONY: lint\nlint:\n", "Checks it"),
        (".PHONY: lint ## Checks it\nlint:\n", "Checks it"),
        ("lint: A = 1\nlint: ## Checks it\n", "Checks it"),
        ("lint: export A := 1 ## Checks it\nlint:\n", "Checks it"),
        ("lint: ; mypy ## Checks it\n", "Checks it"),
        ("##@ Quality\nlint:\n", "Runs ruff check."),
        ("# About something else\n\nlint:\n", "Runs ruff check."),
        ("fmt:\n\tblack\nlint: fmt a.c.in\n", "Runs make fmt and ruff check."),
    ],
)
def test_the_description(read, text, description):
    assert read("Makefile", f"{text}\truff check\n")["lint"].description == description


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a b:\n\tls\n", ["a", "b"]),
        ("a::\n\tls\n", ["a"]),
        ("a: ; ls\n", ["a"]),
        ("db\\:seed:\n\tls\n", ["db:seed"]),
        ("N = ship\n$(N):\n\tls\n", ["ship"]),
        (".PHONY: docs/serve\ndocs/serve:\n\tls\n", ["docs/serve"]),
        ("ifdef CI\na:\n\tls\nelse\nb:\n\tls\nendif\n", ["b"]),
        (".RECIPEPREFIX = >\na:\n> ls\n", ["a"]),
        ("URL = http://x:80\nB ::= c\nexport C := d\n", []),
        ("define T\na:\n\tls\nendef\n", []),
        ("_a:\n\tls\n.DEFAULT:\n\tls\n", []),
        ("app: main.o\n\tcc\nout:\n\tmkdir -p $@\nlog:\n\tdate > $@\n", []),
    ],
)
def test_which_targets_are_commands(read, text, names):
    assert list(read("Makefile", text)) == names


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("A = x\nA += y\nA ?= z\nt:\n\t@-run $(A) ${A}\n", "run x y x y"),
        ("t:\n\trun $$HOME $(UNSET) \\\n\t  more\n", "run $HOME ${UNSET} more"),
        ("t:\n\t$(MAKE) -C $@ $(shell date)\n", "make -C t $(date)"),
        ("A = $(A) x\nt:\n\trun $(A)\n", "run ${A} x"),
        ("A = x# a comment\nt:\n\trun $(A) y\n", "run x y"),
        ("A = \\#fff\nt:\n\trun '$(A)'\n", "run '#fff'"),
        ("t:\n\t# why\n\tone\n\n# more\n\ttwo\n", "one\ntwo"),
        ("t: ; run '#1' A=b\n", "run '#1' A=b"),
    ],
)
def test_the_body_is_what_the_shell_would_get(read, text, body):
    assert read("Makefile", text)["t"].body == body


def test_included_targets_are_found_but_no_secret_is_read(read):
    text = "-include .env absent.mk\ninclude mk/dev.mk Makefile\n"
    beside = {".env": "TOKEN=CANARY\n", "mk/dev.mk": "up:\n\tlogin $(TOKEN)\n"}
    [up] = read("Makefile", text, beside).values()
    assert (up.native, up.body, up.line) == ("make up", "login ${TOKEN}", 2)
