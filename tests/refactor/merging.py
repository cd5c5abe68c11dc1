"""Runs `fn merge` on a tree that is written as a dict."""

import textwrap

from fn_registry.api import Registry


def tidy(tree):
    """Each text without the indent and the first line break that a test's literal gives it."""
    return {
        path: textwrap.dedent(text).removeprefix("\n") if isinstance(text, str) else text
        for path, text in tree.items()
    }


def merge_all(project, tree, **options):
    """Commits the tree, merges what stands, and returns the JSON."""
    project.write(tidy(tree)).commit()
    return Registry(project.root).merge(all=True, **options).as_json()


def merge_change(project, before, added, **options):
    project.write(tidy(before)).commit()
    project.write(tidy(added))
    return Registry(project.root).merge(**options).as_json()


def refusal(project, tree, **options):
    """The cause and the reason of a merge that must leave its one group, and every file, alone."""
    result = merge_all(project, tree, **options)
    assert not result["merged"] and not project.git("status", "--porcelain")
    (left,) = result["left"]
    return left["cause"], left["reason"]
