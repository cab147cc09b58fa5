"""This game's part of the scenario lab: statistics, odds, the sandbox's editor, and late starts."""
