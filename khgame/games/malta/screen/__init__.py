"""The siege on the screen."""
