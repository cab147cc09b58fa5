import pytest

pytest.register_assert_rewrite("tests.kingdom.build", "tests.kingdom.events")
