"""What a release promised. Add to these tests; a change that needs one edited breaks a promise."""

import pytest

from tests.release import pinned


@pytest.fixture
def shop(tmp_path):
    return pinned.restore(tmp_path / "shop")
