import pytest

from tests.ssh.rig import Server, at_first_card


@pytest.fixture
def server(tmp_path, request):
    """Not yet started. No test may leave a traceback in its log by accident."""
    server = getattr(request, "param", Server)(tmp_path)
    yield server
    server.close()
    assert "Traceback" not in server.log


@pytest.fixture
def duel(server):
    """Game 1, in which "south" is to play a card against "north"."""
    server.lay(at_first_card(), christian="north", muslim="south")
    return server
