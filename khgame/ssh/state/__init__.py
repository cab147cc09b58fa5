"""The server's players and games, in memory and on disk. Nothing here draws a screen."""
