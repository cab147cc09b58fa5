"""Everything that a key can do. The keys, the footer, the palette and the help all come from this list."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase

from khgame import games
from khgame.engine.errors import DataError, unknown
from khgame.engine.game_info import Action as Action

#: Where a key applies, with its heading in the help. Each game's id is one more. A narrower one is tried first.
SCOPES = {
    "any": "Anywhere",
    "look": "Looking at the game",
    "play": "Playing",
    "march": "Moving",
    "replay": "In a replay",
    "sandbox": "In the sandbox",
}
_IN_PLAY = "any", "look", "play"
_OUTER = {"any": (), "look": ("any",), "play": ("any", "look"), "replay": ("any", "look")}
#: These are newer than some config files, so their usual keys give way to the player's own.
_NEWER = frozenset({"earlier_point", "later_point", "show_review", "replay_hint", "play_on"})
_SHOWN = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


def _quiet(id: str, scope: str, keys: tuple[str, ...], label: str, about: str) -> Action:
    return Action(id, scope, keys, label, about, listed=False)


_COMPASS = {"NW": "q", "N": "w", "NE": "e", "W": "a", "E": "d", "SW": "z", "S": "x", "SE": "c"}
_WAYS = ("up", "down", "left", "right")

ACTIONS: Sequence[Action] = (
    _quiet("accept", "any", ("enter",), "choose", "Take the marked choice"),
    _quiet("next", "any", ("tab", "j"), "next", "Mark the next choice, route or page"),
    _quiet("previous", "any", ("shift+tab", "k"), "previous", "Mark the one before"),
    _quiet("back", "any", ("escape",), "back", "Close a panel, or back out one step"),
    *(_quiet(way, "any", (way,), way, f"Move the mark or the cursor {way}") for way in _WAYS),
    _quiet("page_up", "any", ("pageup",), "page up", "Scroll a page up"),
    _quiet("page_down", "any", ("pagedown",), "page down", "Scroll a page down"),
    _quiet("yes", "any", ("y",), "yes", "Yes, or accept the suggestion"),
    _quiet("no", "any", ("n",), "no", "No, or pass"),
    Action("help", "any", ("?",), "help", "The rule for this decision, the keys and the signs on the map"),
    Action("quit", "any", ("ctrl+q", "ctrl+c"), "quit", "Quit: the game is already saved"),
    _quiet("palette", "look", (":", "ctrl+p"), "commands", "List every command"),
    *(_quiet(f"pan_{way}", "look", (f"shift+{way}",), f"pan {way}", f"Pan the map {way}") for way in _WAYS),
    Action("home", "look", ("home",), "home", "Return to where the action is"),
    Action("find", "look", ("/",), "find", "Find a place by any of its names"),
    Action("zoom", "look", ("m",), "zoom", "Zoom the map in or out"),
    Action("next_map", "look", (), "other map", "Show the game's other map"),
    Action("whole_map", "look", ("f",), "full map", "Give the map the whole screen, or give it back"),
    Action("inspect", "look", ("i",), "inspect", "All about the place under the cursor"),
    Action("threats", "look", ("t",), "threats", "Lens: where the enemy can reach"),
    Action("hand", "look", ("h",), "hand", "Read your hand"),
    Action("log", "look", ("l",), "log", "The whole log, with every die"),
    Action("forces", "look", ("o",), "forces", "The armies, and their losses"),
    Action("victory", "look", ("v",), "victory", "What wins, and how each seat stands"),
    Action("scenario", "look", ("r",), "scenario", "The scenario's special rules"),
    Action("charts", "look", ("#",), "charts", "The charts"),
    Action("manual", "look", ("=",), "manual", "The whole manual"),
    Action("report", "look", (), "report", "Export a report of the game, as Markdown and HTML"),
    Action("menu", "look", ("ctrl+o",), "menu", "Leave for the menu: the game is already saved"),
    _quiet("proceed", "play", ("space",), "go on", "Take the keyboard at a hand-over, or hurry a bot"),
    Action("undo", "play", ("u",), "undo", "Undo, or ask to go back past a roll"),
    Action("take_back", "play", (), "take back", "Go back past a roll, if all agree"),
    Action("question", "play", (";",), "read all", "Read the question and every choice in full"),
    Action("hint", "play", ("!",), "hint", "Show what a bot would do"),
    Action("orders", "play", ("s",), "orders", "Standing orders"),
    Action("seats", "play", ("@",), "seats", "Seats: who plays each, the table mode, the bots' pace"),
    Action("chat", "play", (">",), "chat", "Chat, in a game over SSH"),
    Action("faster", "play", ("+",), "faster", "Show a bot's moves faster"),
    Action("slower", "play", ("-",), "slower", "Show a bot's moves slower"),
    Action("name_save", "play", ("ctrl+s",), "name", "Give the save a name"),
    Action("review", "play", (), "replay", "Replay the game so far"),
    Action("watch", "play", (), "watch", "Watch the last thing that went by at once, such as a fight"),
    Action("guide", "play", (), "guide", "Turn the guide's lessons on or off"),
    Action("next_episode", "play", (), "next game", "Go on to the campaign's next game"),
    Action("resign", "play", (), "resign", "Resign"),
    *(_quiet(f"step_{way.lower()}", "march", (key,), way, f"Step or face {way}") for way, key in _COMPASS.items()),
    _quiet("stop", "march", (".",), "stop", "End the move, or the orders"),
    _quiet("earlier", "replay", (",",), "back", "One decision back"),
    _quiet("later", "replay", (".", "space"), "on", "One decision on"),
    _quiet("earlier_turn", "replay", ("[",), "turn back", "One turn back"),
    _quiet("later_turn", "replay", ("]",), "turn on", "One turn on"),
    _quiet("earlier_chapter", "replay", ("{",), "far back", "One chapter back, such as a year"),
    _quiet("later_chapter", "replay", ("}",), "far on", "One chapter on"),
    _quiet("first", "replay", ("<",), "start", "To the start"),
    _quiet("last", "replay", (">", "end"), "end", "To the end"),
    Action("analysis", "look", (), "review", "Review the game: its chances, turning points and luck"),
    Action("history", "play", (), "history", "What really happened"),
    Action("rematch", "play", (), "rematch", "Play it again, with sides swapped"),
    _quiet("earlier_point", "replay", ("(",), "last point", "To the turning point before"),
    _quiet("later_point", "replay", (")",), "next point", "To the next turning point"),
    Action("show_review", "replay", ("a",), "review", "The review's chart and turning points"),
    Action("replay_hint", "replay", ("!",), "hint", "Show what the marshal would do here"),
    Action("play_on", "replay", ("+",), "play on", "Play on from here, as a new game"),
    Action("sandbox", "sandbox", ("*",), "sandbox", "The sandbox's tools: dice, hands, editor, rewind, bookmarks"),
)


def _key_names() -> set[str]:
    """Wanted only for a player's own keys, so that a report can be drawn without Textual."""
    from textual.keys import Keys

    return {key.value for key in Keys} | {"space"}


def scope_headings(game: str | None) -> dict[str, str]:
    """The shared scopes, and a game's own."""
    info = games.installed()[game] if game else None
    return {**SCOPES, **({info.id: f"In {info.title}", **info.scopes} if info and info.actions else {})}


def every_action() -> list[Action]:
    return [*ACTIONS, *(action for info in games.installed().values() for action in info.actions)]


def _check_changes(changes: Mapping[str, Sequence[str]], source: str) -> None:
    known = {action.id for action in every_action()}
    for id, keys in changes.items():
        if id not in known:
            raise DataError(f"{source}: {unknown('action', id, known)}")
        for key in keys:
            if len(key) == 1 and key in "123456789":
                raise DataError(f"{source}.{id}: the digits 1 to 9 are kept for choices")
            if key not in _key_names() and (len(key) != 1 or key.isspace()):
                raise DataError(f"{source}.{id}: {unknown('key', key, _key_names())}")


class Keymap:
    """The keys in force in one game, or outside any: the usual ones, but for those that the player has changed."""

    def __init__(
        self, changes: Mapping[str, Sequence[str]] | None = None, source: str = "keys", game: str | None = None
    ) -> None:
        self.game = game
        self._changes = changes = changes or {}
        _check_changes(changes, source)
        own = games.installed()[game].actions if game else ()
        # A game's own action may take the place of a shared one, to give it a key.
        self.actions = {action.id: action for action in (*ACTIONS, *own)}
        self._keys: dict[str, tuple[str, ...]] = {}
        self._actions: dict[tuple[str, str], str] = {}
        for id, action in self.actions.items():
            outer = _OUTER.get(action.scope, (*_IN_PLAY, *(("march", "sandbox") if action.scope == game else ())))
            self._keys[id] = ()
            for key in changes.get(id, action.keys):
                other = self.action(key, (action.scope, *outer))
                # Games are added after config files are written, so a game's usual key gives way to the player's own.
                if other in changes and (action in own or id in _NEWER) and id not in changes:
                    continue
                if other:
                    raise DataError(f"{source}: {key!r} would do both {other!r} and {id!r}: change one")
                self._actions[action.scope, key] = id
                self._keys[id] += (key,)
        taken = {key for keys in self._keys.values() for key in keys}
        #: Capitals that are free to stand for places and pieces.
        self.jumps = "".join(letter for letter in ascii_uppercase if letter not in taken)
        if game is None and changes:
            for each in games.installed():
                Keymap(changes, source, each)

    def for_game(self, game: str) -> "Keymap":
        return Keymap(self._changes, game=game)

    def action(self, key: str, scopes: Iterable[str]) -> str | None:
        return next((self._actions[scope, key] for scope in scopes if (scope, key) in self._actions), None)

    def shown(self, id: str) -> str:
        """The first key of an action as the screen prints it, or "" if it has none."""
        return next(map(_spelt, self._keys.get(id, ())), "")

    def all_shown(self, id: str) -> str:
        return " ".join(map(_spelt, self._keys.get(id, ())))


def _spelt(key: str) -> str:
    if len(key) == 1:
        return key
    return "+".join(_SHOWN.get(part, part.title()) for part in key.split("+"))
