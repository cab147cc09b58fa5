"""The sandbox: a game at one keyboard in which anything may be seen, changed and taken back."""
