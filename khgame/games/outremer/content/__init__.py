"""The types of the board, the cards, the chapters and the chronicle."""
