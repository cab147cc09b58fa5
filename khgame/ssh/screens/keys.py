"""The lobby's panel of a player's SSH keys."""

from functools import partial

from khgame.engine.errors import KhgameError
from khgame.ssh.screens.live_menu import LiveMenu
from khgame.ssh.screens.scene import RemoteScene
from khgame.ssh.state.fingerprints import fingerprint_in
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Panel

_QUESTION = "Paste its fingerprint, which `ssh-keygen -l -f KEY_FILE` shows:"


def keys_panel(scene: RemoteScene) -> Panel:
    server, key = scene.terminal.server, scene.terminal.key
    players = server.players

    def add(typed: str) -> None:
        if (fingerprint := fingerprint_in(typed)) is None:
            raise KhgameError("That is no fingerprint. One begins with SHA256: and has 43 characters more.")
        if players.owner(fingerprint) != key and not server.is_spare(fingerprint):
            raise KhgameError("That key is another player's.")
        players.await_key(key, fingerprint)
        panel.remake(0)

    def remove(fingerprint: str) -> None:
        def for_good() -> None:
            players.remove_key(key, fingerprint)
            panel.remake(0)

        scene.confirm(
            "Remove this key?", f"{fingerprint}\nIt will no longer log in as you.", "Yes, remove it", for_good
        )

    def items() -> list[Item]:
        player = players[key]
        awaited = f"To finish, log in with it under your name, {player.name}."
        return [
            Item("Add a key", lambda: scene.open(Form("Add a key", _QUESTION, add)), "1"),
            Item(key, details=("Your first key. It cannot be removed.",)),
            *(Item(each, partial(remove, each)) for each in player.other_keys),
            *(Item(each, partial(remove, each), details=(awaited,)) for each in [player.awaited_key] if each),
        ]

    panel = LiveMenu("Your keys", items, lead="Each of them logs in as you, if the host lets it in.", stay=True)
    return panel
