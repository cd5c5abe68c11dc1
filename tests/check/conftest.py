import pytest

from tests.check import samples


@pytest.fixture
def shop(prebuilt):
    return prebuilt(samples.shop)
