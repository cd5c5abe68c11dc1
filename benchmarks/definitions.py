"""How many of the functions, methods and classes that Universal Ctags lists are indexed.

    python -m benchmarks.definitions [--misses] CHECKOUT...

Only files that discovery reads count, less tests, whose cases are left out by design.
"""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from fn_registry import languages
from fn_registry.core import listing
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo
from fn_registry.core.tree import Tree
from fn_registry.sources import discovery

KINDS = {"function", "func", "method", "singletonMethod", "generator", "class", "getter", "setter"}
LINES_APART = 10  # the two count decorators and wrapped headers differently


def tags_of(root: str, paths: list[str]) -> list[dict]:
    command = ["ctags", "--output-format=json", "--fields=+nl", "--extras=-{anonymous}", "-L", "-"]
    output = subprocess.run(
        command, cwd=root, input="\n".join(paths), capture_output=True, text=True, check=True
    )
    tags = map(json.loads, output.stdout.splitlines())
    return list(filter(is_definition, tags))


def is_definition(tag: dict) -> bool:
    """Ctags also tags Kotlin's lambdas, JavaScript's objects, and some calls and types in C#."""
    kind, language, line = tag.get("kind"), tag.get("language"), str(tag.get("pattern"))
    if language == "Kotlin":
        return (
            kind in KINDS
            and re.search(rf"\b(fun|class)\b[^(]*{re.escape(tag['name'])}", line) is not None
        )
    if language == "C#":
        name = re.escape(bare(tag["name"]))
        if kind == "class":
            return re.search(rf"\b(class|record) +{name}\b", line) is not None
        is_other = re.search(rf"\bdelegate |^/\^\s*(extension\b|[\w.]*\.{name}\()", line)
        return kind in KINDS and not is_other
    if (kind, language) == ("class", "JavaScript"):
        return re.search(r"\b(class|function)\b", line) is not None
    return kind in KINDS or (kind, language) == ("member", "Python")


def bare(name: str) -> str:
    return "operator" if name.startswith("operator ") else re.sub(r"^.*(?:\.|::)|[#$`]", "", name)


def read(root: str, shows_misses: bool) -> tuple[list[str], dict, set]:
    """The files that count, the lines of what is indexed by path and name, and the test cases."""
    repo = Repo(str(Path(root).resolve()))
    tree = Tree(repo, listing.list_files(repo)[0])
    indexed, test_cases = defaultdict(list), set()
    paths = []
    for path in discovery.select(sorted(tree.paths), [], []):
        if not (languages.of_path(path) and tree.is_plain_file(path)):
            continue
        try:
            text = tree.text(path)
            if languages.is_generated(path, text):
                continue
            paths.append(path)
            found = discovery.read(tree, path, [], unlisted=True)
        except FnError as error:
            found = getattr(error, "found", ())
            if shows_misses:
                print(f"  {error}")
        for function in found:
            indexed[path, bare(function.symbol)].append(function.line)
        if re.search(r"#\[|@Test|Benchmark", text):  # some test cases are outside test files
            cases = (each for each in languages.parse(path, text).definitions if each.is_test_case)
            test_cases.update((path, each.name) for each in cases)
    return paths, indexed, test_cases


def measure(root: str, shows_misses: bool) -> None:
    paths, indexed, test_cases = read(root, shows_misses)
    listed, hits = Counter(), Counter()
    for tag in tags_of(root, paths):
        key, lang = (tag["path"], bare(tag["name"])), languages.of_path(tag["path"])
        if key in test_cases:
            continue
        is_hit = any(abs(line - tag["line"]) <= LINES_APART for line in indexed[key])
        listed[lang] += 1
        hits[lang] += is_hit
        if shows_misses and not is_hit:
            print(
                f"  {tag['path']}:{tag['line']} {tag['kind']} {tag['name']} {tag['pattern'][:90]}"
            )
    parts = ", ".join(f"{lang} {hits[lang]}/{count}" for lang, count in listed.most_common())
    print(f"{Path(root).name}: {100 * hits.total() / max(listed.total(), 1):.1f}% ({parts})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    for checkout in arguments.checkouts:
        measure(checkout, arguments.misses)
