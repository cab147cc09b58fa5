"""What a game is played with, frozen and shared: the board, charts, cards and scenario."""
