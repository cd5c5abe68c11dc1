"""Markup in an edit is not sent to the component that has the like."""

import pytest

ROW = """\
    <div
      className="file-row parent-row"
      onKeyDown={(event) => {
        if (event.key === 'Enter') {
          onActivate();
        }
      }}
      data-testid="parent-folder-row"
      aria-label="Navigate to parent folder"
      aria-describedby={breadcrumbHint}
      onDoubleClick={() => navigateUp(folderTrail, selectedFolder)}
      onDragOver={(event) => highlightDropTarget(event, folderTrail)}
      tabIndex={0}
    >
      <span className="file-row-icon">{folderIcon}</span>
    </div>
"""
PAGE = (
    "/** Shows the row of the parent folder. */\nexport function {}() {{\n  return (\n{}  );\n}}\n"
)
LINES = ROW.splitlines(keepends=True)


@pytest.fixture(autouse=True)
def pages(agent):
    side = PAGE.format("Side", "    <b />\n").partition("\n")[2]
    files = {"web/parent.tsx": PAGE.format("ParentFolderRow", ROW), "web/side.tsx": side}
    agent.project.write(files).refresh()


def test_a_whole_element(agent):
    assert agent.edit("web/side.tsx", "    <b />\n", ROW) == ""


@pytest.mark.parametrize(("first", "end"), [(0, 13), (5, 16), (7, 13)])
def test_an_excerpt_that_starts_or_ends_inside_a_tag(agent, first, end):
    assert agent.edit("web/unseen.tsx", "<b />", "".join(LINES[first:end])) == ""
