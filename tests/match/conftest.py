import pytest

from fn_registry.match import matcher


@pytest.fixture
def hint(project):
    """The id that a hook would name for a text, or None."""

    def ask(text, tool="Bash", file_path="", **options):
        project.refresh()
        with project.workspace.index() as index:
            result = matcher.match(index, text, tool, file_path, **options)
        return result.hits[0].entry.id if result.confident else None

    return ask
