from tests.tui.conftest import saves

__all__ = ["saves"]
