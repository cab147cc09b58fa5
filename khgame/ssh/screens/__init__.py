"""The scenes that a connection is shown: the password, the lobby and a hosted game."""
