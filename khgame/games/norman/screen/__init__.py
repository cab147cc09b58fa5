"""How Norman Conquests looks on the screen."""
