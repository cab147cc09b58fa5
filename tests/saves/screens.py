"""Driving the screen of any game."""

from tests.playing import play_on


def words(screen):
    """The menu's column, or a game's panel."""
    if hasattr(screen.scene, "match"):
        return screen.side
    return " ".join(" ".join(line.partition("│")[0] for line in screen.text.split("\n")).split())


def decide(screen):
    """Make one decision, and let it be saved."""
    (option,) = play_on(screen.session.game.clone(), 1)
    screen.scene.answer(option)
    screen.session.autosave.wait()
    screen.app.terminal.redraw()
