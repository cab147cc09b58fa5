"""Kingdom of Heaven on the screen: its map, prompts, panels and guide."""
