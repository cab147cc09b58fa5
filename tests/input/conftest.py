from tests.ssh.conftest import server  # noqa: F401
from tests.tui.conftest import saves  # noqa: F401
