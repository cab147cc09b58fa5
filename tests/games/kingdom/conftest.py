import pytest

pytest.register_assert_rewrite("tests.games.kingdom.build", "tests.games.kingdom.events")
