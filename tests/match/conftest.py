import pytest

from tests.match.asking import confident_hit


@pytest.fixture
def hint(project):
    """The id that a hook would name for a text, or None."""

    def ask(text, tool="Bash", file_path="", **options):
        project.refresh()
        with project.workspace.index() as index:
            hit = confident_hit(index, text, tool, file_path, **options)
        return hit and hit.entry.id

    return ask
