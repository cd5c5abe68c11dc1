import pytest

SOURCE = """\
package text

import (
	"os"
	"strings"
)

// Map applies f to each item.
func Map[T any](
	items []T,
	f func(T) T,
) []T { strings.ToLower("") }

func (t *T) Method() {}
func lower() { os.Exit(1) }
func Fixture(t *testing.T) {}
"""
MAIN = "// Serves the site.\npackage main\nfunc main() {}\n"


def test_only_exported_functions_are_found_with_the_imports_they_use(read):
    [found] = read("text/a.go", SOURCE).values()
    assert found.signature == "func Map[T any](items []T, f func(T) T) []T"
    assert (found.description, found.line, found.end_line) == ("Map applies f to each item.", 9, 12)
    assert '"strings"' in found.body and '"os"' not in found.body


@pytest.mark.parametrize(
    ("path", "module_file", "native"),
    [
        ("go/text/a.go", "go/go.mod", 'import "x.example/m/text"'),
        ("v1/a.go", "go.mod", 'import text "x.example/m/v1"'),
    ],
)
def test_the_import_line(read, path, module_file, native):
    assert read(path, SOURCE, {module_file: "module x.example/m\n"})["Map"].native == native


@pytest.mark.parametrize(
    ("path", "source", "native"),
    [
        ("go/cmd/serve/main.go", MAIN, "go run -C go ./cmd/serve"),
        ("go/serve.go", f"//go:build ignore\n\n{MAIN}", "go run ./go/serve.go"),
        ("tools/serve.go", MAIN, "go run ./tools/serve.go"),
    ],
)
def test_a_main_package_is_one_command(read, path, source, native):
    [found] = read(path, source, {"go/go.mod": "module m\n"}).values()
    assert (found.name, found.description, found.native) == ("serve", "Serves the site.", native)
