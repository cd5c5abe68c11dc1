"""What a release promised. Add to these tests; a change that needs one edited breaks a promise."""

import pytest

from tests.release import pinned


@pytest.fixture(params=pinned.RELEASES, ids=lambda release: release.version)
def release(request):
    return request.param


@pytest.fixture
def shop(release, tmp_path):
    return release.restore(tmp_path / "shop")
