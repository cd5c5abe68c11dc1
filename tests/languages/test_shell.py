import pytest


@pytest.mark.parametrize(
    "body",
    [
        "echo '}' \"}\" \\} ${a:-\\}} # }",
        "cat <<-'E' | sort\n\t}\n\tit's\n\tE",
        'x="$(echo ")" "it\'s")"',
        "case $1 in\n a) ls ;;\n (b|c) { ls; } ;;\nesac",
        "x=$(case $1 in a) echo b ;; esac)",
        "echo $((1 << 2)) $# ${#a} ${a#b}",
        "[[ $a =~ ^(x|y)\\)$ ]] && ls",
        "a=(\n one # it's\n two\n)",
        "inner() { ls; }",
        "if a; then { ls; }; fi",
        "for ((i = 0; i < 2; i++)); do ls; done",
        "while read -r a; do ls; done < <(ls)",
        "echo $'it\\'s'",
    ],
)
def test_a_function_ends_where_the_shell_ends_it(read, body):
    found = read("lib.sh", f"f() {{\n{body}\n}}\ng() {{ :; }}\n")
    assert list(found) == ["f", "g"] and found["f"].end_line == body.count("\n") + 3


@pytest.mark.parametrize(
    "definition", ["function f { ls; }", "function f() { ls; }", "f ()\n{\nls\n}", "f() ( ls )"]
)
def test_each_way_to_define_a_function(read, definition):
    assert list(read("lib.sh", f"{definition}\n")) == ["f"]


@pytest.mark.parametrize(
    ("top", "kind"),
    [
        ("#!/bin/bash\nset -euo pipefail\nA=$(pwd)\nreadonly B=1", "function"),
        ('[[ -n $LOADED ]] && return\nsource "$(dirname "$0")/x.sh"', "function"),
        (': "${A:=1}"', "function"),
        ('f "$@"', "script"),
        ("A=1 make", "script"),
        ('if [[ $0 == "${BASH_SOURCE[0]}" ]]; then f; fi', "script"),
    ],
)
def test_a_file_that_runs_nothing_is_a_library(read, top, kind):
    [found] = read("a.sh", f"{top}\nf() {{ ls; }}\n").values()
    assert found.kind == kind


def test_a_functions_description_parameters_and_constants(read):
    text = (
        "URL=x.example\nOTHER=1\n\n# Fetches a page.\n# shellcheck disable=SC2086\n"
        'get() {\n  local page="$1" tries=${2:-3}\n  curl $URL\n}\n'
    )
    get = read("lib.sh", text)["get"]
    assert (get.description, get.signature) == ("Fetches a page.", "get <page> [tries]")
    assert "URL=x.example" in get.body and "OTHER" not in get.body


def test_a_scripts_header_less_its_licence_and_title(read):
    text = (
        "#!/usr/bin/env bash\n# Copyright 2020 A. All rights reserved.\n\nset -e\n"
        "# ship.sh - copies the build.\n# Usage: ./ship.sh <host> [port]\nscp a b\n"
    )
    ship = read("bin/ship.sh", text)["ship.sh"]
    assert (ship.description, ship.signature) == ("Copies the build.", "ship.sh <host> [port]")
