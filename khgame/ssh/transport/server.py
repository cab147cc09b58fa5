"""Runs a server until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic

import asyncssh

from khgame import catalog
from khgame.engine.errors import KhgameError
from khgame.engine.files import write_text
from khgame.engine.saving import saves
from khgame.ssh.state.housekeeping import Housekeeping
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.state.store import Store
from khgame.ssh.transport.addresses import dual_stack_socket, normalize
from khgame.ssh.transport.auth import Authenticator
from khgame.ssh.transport.connection import Connection
from khgame.ssh.transport.verbs import Verbs

log = logging.getLogger(__name__)
_TICK = 0.5
_KEEPALIVE = 30
#: The seconds that a server which is stopping gives to notices that have not gone out.
_LAST_NOTICES = 3
_MOST_CLOSED_SCENES, _COLLECT_SECONDS = 10, 120


def serve(host: str, port: int, store: Store, auth: Authenticator, make_state: Callable[[], ServerState]) -> None:
    # Rich would take the widths of characters from it, and it describes the host's terminal, not the players'.
    os.environ.pop("UNICODE_VERSION", None)
    with store.locked() as acquired:
        if not acquired:
            raise KhgameError(f"{store.folder}: another khgame server is using this state folder")
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        ours = logging.getLogger("khgame")
        ours.addHandler(handler)
        ours.setLevel(logging.INFO)
        # It warns of every write to a line that a player has just closed.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        try:
            asyncio.run(_serve(host, port, store, auth, make_state))
        finally:
            ours.removeHandler(handler)


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        # The file is readable by its owner alone from the moment that it is made.
        write_text(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode())
    try:
        if path.stat().st_mode & 0o077:
            raise KhgameError(f"{path}: other users can read the host key. Run chmod 600 on it, or delete it.")
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as cause:
        raise KhgameError(f"{path}: the host key cannot be read: {getattr(cause, 'strerror', cause)}") from None


class _GarbageCollector:
    """Runs full collections at chosen times. One stalls every connection, and painting would often set one off.

    What it would find is mostly the scenes of players who have left a table, so it is done when those mount up.
    """

    def __init__(self, state: ServerState) -> None:
        self._state, self._collected = state, monotonic()
        gc.freeze()
        gc.set_threshold(5000, 10, 2**30)

    def collect_if_due(self) -> None:
        if self._state.closed_scenes >= _MOST_CLOSED_SCENES or monotonic() > self._collected + _COLLECT_SECONDS:
            gc.collect()
            self._state.closed_scenes, self._collected = 0, monotonic()


async def _serve(
    host: str, port: int, store: Store, auth: Authenticator, make_state: Callable[[], ServerState]
) -> None:
    key = _host_key(store.host_key)
    if auth.keys is not None:
        auth.keys.refresh()
    state = make_state()
    state.run_commands()
    for scenario in {synopsis.game: synopsis.id for synopsis in catalog.scenarios()}.values():
        # A game's first save builds its encoders, which would stall everybody who was connected by then.
        saves.dumps(catalog.new_game(scenario))
    connections: set[Connection] = set()
    verbs, housekeeping = Verbs(state), Housekeeping(state)
    try:
        listener = await asyncssh.listen(
            normalize(host),
            port,
            sock=dual_stack_socket(host, port),
            server_factory=lambda: Connection(state, auth, verbs, connections),
            server_host_keys=[key],
            server_version="khgame",
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=["none"],
            login_timeout=state.limits.login_seconds,
            keepalive_interval=_KEEPALIVE,
        )
    except (OSError, UnicodeError) as cause:
        errno = getattr(cause, "errno", None) or 0
        raise KhgameError(
            f"Cannot listen on {host} port {port}: {os.strerror(errno) if errno > 0 else cause}"
        ) from None
    stopped = asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(each, stopped.set)
    collector = _GarbageCollector(state)
    # Saves are encoded on other threads, and each of the loop's writes waits this long to get its turn back.
    sys.setswitchinterval(0.001)
    port = listener.get_port()
    print(f"Host key: {key.get_fingerprint('sha256')}\nState: {store.folder}")
    print(f"Listening on {host} port {port}. To play: ssh -p {port} NAME@{_reached_at(host)}", flush=True)
    try:
        while not stopped.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stopped.wait(), _TICK)
            for connection in list(connections):
                connection.enforce_limits(monotonic())
            state.run_commands()
            housekeeping.tick()
            collector.collect_if_due()
    finally:
        listener.close()
        for connection in list(connections):
            connection.end("The server is stopping. Your games are saved.")
        await asyncio.sleep(_TICK if connections else 0)
        await state.notices.finish(_LAST_NOTICES)
        state.close()


def _reached_at(host: str) -> str:
    return "THIS-MACHINE" if normalize(host) in ("", "0.0.0.0", "::") else host
