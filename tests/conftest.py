import pytest

pytest.register_assert_rewrite("support")

from support.forge import Forge  # noqa: E402
from support.program import Gate  # noqa: E402


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path)


@pytest.fixture
def forge():
    with Forge() as server:
        yield server
