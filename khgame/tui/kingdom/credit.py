"""Whose game this is."""

CREDIT = (
    "khgame is unofficial. Kingdom of Heaven was designed by Scott de Brestian and published by Multi-Man "
    "Publishing. The scenarios and charts are the printed ones; the map's links, the cards and most of the "
    "rules are a reconstruction."
)
