"""One SSH connection. It may have one terminal or one verb, and all else that SSH can ask for is refused."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial
from time import monotonic

import asyncssh
import asyncssh.connection
from attrs import evolve

from khgame.engine.errors import KhgameError
from khgame.ssh.screens.lobby import Lobby
from khgame.ssh.screens.password_screen import PasswordScreen
from khgame.ssh.screens.second_key_screen import SecondKeyScreen
from khgame.ssh.state.faults import log_fault
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.transport.addresses import is_loopback, normalize
from khgame.ssh.transport.auth import Authenticator
from khgame.ssh.transport.login import NAME_A_KEY, Login, TooManyKeys
from khgame.ssh.transport.terminal import RemoteTerminal
from khgame.ssh.transport.verbs import Verbs
from khgame.tui.kit.scene import Scene

log = logging.getLogger(__name__)
_NO_MORE_AUTH, _TOO_MANY = asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, asyncssh.DISC_TOO_MANY_CONNECTIONS
#: How long a client has to read its last message and go, in seconds.
_CLOSING_SECONDS = 10
_MOST_VARIABLES = 64
_NEW_KEY = f"This key is new here. If you have played before, ssh has offered another key first.\r\n{NAME_A_KEY}\r\n"
_LOOKING_FURTHER = (
    "The first key that ssh offered is new here, so its other keys are being tried.\r\n"
    "If it gives up, connect again to play with the new key.\r\n"
)
#: How many can be waiting to hear why they are refused. Any more are cut off without a word.
_MOST_TURNED_AWAY = 20

# asyncssh prepares a login name as an account's, which drops joiners and refuses emoji and mixed directions. Here it
# is only text to show, and `player_name` says what is kept of it.
vars(asyncssh.connection)["saslprep"] = str


class Connection(asyncssh.SSHServer):
    """Forwarding of every kind is refused by the base class."""

    def __init__(self, state: ServerState, auth: Authenticator, verbs: Verbs, connections: set["Connection"]) -> None:
        self._state, self._auth, self._verbs, self._connections = state, auth, verbs, connections
        self._opened = monotonic()
        self._refusal = self._username = ""
        self._explained = self._authenticated = self._admitted = False
        self._closing_since: float | None = None
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._terminal: RemoteTerminal | None = None
        self._answering: asyncio.Task[None] | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn = conn
        self.address = normalize((conn.get_extra_info("peername") or ("unknown",))[0])
        limits = self._state.limits
        self._login = Login(self._auth, self.address, limits.keys_a_login)
        # asyncssh has no call by which a server can answer a good signature with partial success.
        self._send_success = conn.send_userauth_success
        conn.send_userauth_success = self._step_succeeded  # type: ignore[method-assign]
        others = [other.address for other in self._connections if not other._refusal]
        if len(others) >= limits.connections:
            self._refusal = f"This server has its limit of {limits.connections} connections. Try again later."
        elif others.count(self.address) >= limits.connections_an_address and not is_loopback(self.address):
            self._refusal = f"Your address has its limit of {limits.connections_an_address} connections."
        if self._refusal:
            self._closing_since = monotonic()
            if len(self._connections) - len(others) >= _MOST_TURNED_AWAY:
                asyncio.get_running_loop().call_soon(conn.abort)
        self._connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        self.end("")
        if not self._authenticated:
            self._login.give_up()
        if self._admitted:
            log.info("%s has gone", self._state.players.name(self._key))
        self._terminal = self._channel = None

    # Logging in.

    def begin_auth(self, username: str) -> bool:
        # Any earlier the client would still be writing, and the reset that it got could overtake the reason.
        if self._refusal:
            self._conn.disconnect(_TOO_MANY, self._refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._refusal and self._login.wants_keys

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._username = username
        try:
            return self._login.offer(key, username, self._state.players)
        except TooManyKeys:
            self._conn.disconnect(_NO_MORE_AUTH, f"Too many keys were tried. {NAME_A_KEY}")
            return False

    async def _step_succeeded(self) -> None:
        first = self._login.fallback is None
        client = self._conn.get_extra_info("client_version", "")
        if self._login.hold_candidate(self._username, client, self._state.players):
            if first:
                self._conn.send_auth_banner(_LOOKING_FURTHER)
            self._conn.send_userauth_failure(True)
            return
        if self._state.players and self._login.candidate and not self._login.candidate.known:
            self._conn.send_auth_banner(_NEW_KEY)
        await self._send_success()

    def kbdint_auth_supported(self) -> bool:
        return not self._explained

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients try this when they have no more keys. It lets in only a key already proved, or else says why not."""
        if self._login.take_fallback():
            return True
        self._explained = True
        self._conn.send_auth_banner(self._login.explanation() + "\r\n")
        return False

    def auth_completed(self) -> None:
        chosen = self._login.candidate
        assert chosen is not None
        self._key, self._listed, self._authenticated = chosen.fingerprint, chosen.listed, True

    def session_requested(self) -> "asyncssh.SSHServerSession[bytes] | bool":
        if self._channel is not None:
            return False
        return _Channel(self)

    # The terminal.

    def attach(self, channel: "asyncssh.SSHServerChannel[bytes]") -> None:
        if self._channel is not None:
            self._conn.abort()
        self._channel = channel

    def begin(self) -> None:
        channel, state = self._channel, self._state
        assert channel is not None
        term, command = channel.get_terminal_type(), channel.get_command()
        self._key = state.players.owner(proved := self._key) or self._key
        if command is not None:
            self._answering = asyncio.create_task(self._answer(channel, command))
            return
        if term in (None, "dumb"):
            self.hang_up("khgame needs a terminal. Connect with ssh -t, from one that can move its cursor.", 1)
            return
        variables = channel.get_environment_bytes().items()
        environ = {name.decode(errors="replace"): value.decode(errors="replace") for name, value in variables}
        self._terminal = terminal = RemoteTerminal(state, self._key, self, {**environ, "TERM": term or ""})
        terminal.resize(*channel.get_terminal_size()[:2])
        asking = state.asking_for(proved, self._conn.get_extra_info("username"))
        try:
            if asking:
                answer = partial(self._answer_for_key, terminal, asking)
                terminal.begin(SecondKeyScreen(terminal, state.players.name(asking), answer))
            else:
                terminal.begin(self._first_scene(terminal))
        except KhgameError as error:
            terminal.end(str(error))

    @property
    def _let_in(self) -> bool:
        known = self._state.players.get(self._key)
        return self._listed or bool(known and known.ticket == self._auth.ticket)

    def _first_scene(self, terminal: RemoteTerminal) -> Scene:
        if self._let_in:
            return self._admit(terminal)
        return PasswordScreen(terminal, partial(self._submit_password, terminal))

    def _answer_for_key(self, terminal: RemoteTerminal, asking: str, agreed: bool) -> None:
        state = self._state
        if state.asking_for(self._key, self._conn.get_extra_info("username")) == asking:
            if agreed:
                state.players.add_awaited_key(asking)
                log.info("%s has added the key %s", state.players.name(asking), self._key)
                terminal.key = self._key = asking
                terminal.restyle()
            else:
                state.players.remove_key(asking, self._key)
        terminal.visit(self._first_scene(terminal))

    async def _answer(self, channel: "asyncssh.SSHServerChannel[bytes]", command: str) -> None:
        """It enrols nobody, and leaves alone any terminal that the player has open."""
        status = 1
        try:
            if not self._let_in:
                raise KhgameError("This key has not given the password. Connect with no command first.")
            text, status = await self._verbs.answer(self._key, command), 0
        except KhgameError as error:
            text = str(error)
        except Exception as error:
            log_fault(error, f"an answer to {self._state.players.name(self._key)}")
            text = "Something went wrong on the server."
        text = text.rstrip("\n") + "\n"
        if not channel.is_closing():
            data = (text.replace("\n", "\r\n") if channel.get_terminal_type() else text).encode(errors="replace")
            (channel.write_stderr if status else channel.write)(data)
            channel.exit(status)

    def input_ended(self) -> bool:
        """Whether output may still follow."""
        if self._answering is None:
            self.end("Goodbye.")
        return self._answering is not None

    def _submit_password(self, terminal: RemoteTerminal, password: str) -> None:
        self._auth.check_password(password, self.address)
        lobby = self._admit(terminal)
        self._state.players.keep(self._key, evolve(self._state.players[self._key], ticket=self._auth.ticket))
        terminal.visit(lobby)

    def _admit(self, terminal: RemoteTerminal) -> Lobby:
        state = self._state
        state.players.enrol(self._key, self._conn.get_extra_info("username"))
        if not self._admitted:
            state.players.arrive(terminal)
            state.notices.heard_from(self._key)
            self._admitted = True
            log.info("%s has come from %s with %s", state.players.name(self._key), self.address, self._key)
        return Lobby(terminal)

    def receive(self, data: bytes) -> None:
        if self._terminal is not None:
            self._terminal.receive(data)

    def resize(self, columns: int, rows: int) -> None:
        if self._terminal is not None:
            self._terminal.resize(columns, rows)

    def send(self, text: str) -> None:
        channel = self._channel
        if channel is None or channel.is_closing():
            return
        channel.write(text.encode(errors="replace"))
        # What SSH's window lets through still waits in the transport if the client has stopped reading.
        transport = self._conn._transport
        unsent = channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)
        if unsent > self._state.limits.unsent_bytes:
            log.warning("Dropped %s, who has stopped reading", self._state.players.name(self._key))
            self._conn.abort()

    def hang_up(self, message: str, status: int) -> None:
        self._closing_since = self._closing_since or monotonic()
        channel = self._channel
        if channel is None:
            self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, message)
        elif not channel.is_closing():
            channel.write(f"{message}\r\n".encode())
            channel.exit(status)

    def end(self, message: str) -> None:
        if self._answering is not None:
            self._answering.cancel()
        if self._terminal is not None:
            self._terminal.end(message)
        else:
            self.hang_up(message, 1)

    def enforce_limits(self, now: float) -> None:
        limits, channel = self._state.limits, self._channel
        if self._closing_since is not None:
            if now > self._closing_since + _CLOSING_SECONDS:
                self._conn.abort()
        elif channel is not None and len(channel.get_environment_bytes()) > _MOST_VARIABLES:
            self.end("Too many environment variables were sent.")
        elif self._answering is not None:
            if now > self._opened + limits.report_seconds:
                self.end(f"That took more than {limits.report_seconds} seconds.")
        elif not self._admitted:
            if now > self._opened + limits.login_seconds:
                self.end(f"Logging in took more than {limits.login_seconds} seconds.")
        elif self._terminal is not None and now > self._terminal.last_input + limits.idle_seconds:
            self.end(f"No key was pressed for {limits.idle_seconds} seconds. Your games are saved.")


class _Channel(asyncssh.SSHServerSession[bytes]):
    """Subsystems, SFTP among them, are refused by the base class."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._connection.attach(chan)

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: Mapping[int, int]) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Nothing is run: the words are matched against the verbs."""
        return True

    def session_started(self) -> None:
        self._connection.begin()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._connection.receive(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._connection.resize(width, height)

    def eof_received(self) -> bool:
        return self._connection.input_ended()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.end("")
