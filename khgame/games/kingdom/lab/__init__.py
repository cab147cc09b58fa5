"""What the scenario lab needs of this game: tallies, odds, the sandbox's editor, and ways into the late game."""
