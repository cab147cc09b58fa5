"""The changes that bring a save of each earlier format up to the next."""

from typing import Any

_SANDBOX = "The game is open in the sandbox, where both hands can be seen."


def type_the_remarks(save: dict[str, Any]) -> None:
    """Format 1 told the sandbox's remarks from others by their wording alone."""
    for move in save["history"]:
        for entry in move.get("log", ()):
            if entry.get("entry") == "remark":
                if entry["text"] == _SANDBOX:
                    entry["kind"] = "sandbox"
                elif entry["text"].startswith("Edited: "):
                    entry["kind"] = "edit"
