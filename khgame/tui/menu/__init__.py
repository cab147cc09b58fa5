"""The menu: new games and saved ones."""
