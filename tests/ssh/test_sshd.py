"""The local screen through an ordinary sshd, which is run for the one connection and listens on nothing."""

import getpass
import os
import shlex
import shutil

import pytest

from tests.ssh.rig import ENTER, KHGAME, QUIT, Client, Key, ssh_command, until


@pytest.mark.slow
@pytest.mark.needs("ssh", "sshd")
def test_plain_ssh_runs_the_game_and_a_dropped_line_leaves_its_save(tmp_path):
    sshd = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    if os.geteuid() == 0:
        # As root it insists on the empty folder that its service would have made.
        os.makedirs("/run/sshd", 0o755, exist_ok=True)
    player, host = Key(tmp_path, getpass.getuser()), Key(tmp_path, "the-host")
    (tmp_path / "keys").write_text(player.public)
    settings = [f"HostKey {host.path}", f"AuthorizedKeysFile {tmp_path}/keys", "StrictModes no", "UsePAM no"]
    (tmp_path / "sshd_config").write_text("\n".join(settings))
    proxy = ("-t", "-o", f"ProxyCommand={sshd} -i -f {tmp_path}/sshd_config")
    places = [f"KHGAME_SAVES={tmp_path}/saves", f"KHGAME_CONFIG={tmp_path}/none.toml", "LANG=C.UTF-8"]

    def connect(*arguments):
        return Client(ssh_command(22, player, *proxy, command=[shlex.join(["env", *places, *KHGAME, *arguments])]))

    first = connect()
    try:
        first.sees("New game").keys("1", "First Crusade").keys("d", "Start the game").keys(ENTER, "CHRISTIAN to act")
        first.choose("y", "MUSLIM to act")
    finally:
        first.close()
    until(lambda: any('"waiting":"muslim"' in save.read_text() for save in tmp_path.glob("saves/*.json")))
    second = connect("resume")
    try:
        second.sees("MUSLIM to act").send(QUIT)
        assert second.ended() == 0
    finally:
        second.close()
