import pytest

pytest.register_assert_rewrite("support")

from support.program import Gate  # noqa: E402


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path)
