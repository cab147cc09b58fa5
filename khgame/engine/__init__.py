"""What any game needs: steps, decisions, dice, the log, views, undo and saves.

The engine assumes neither two seats, nor cards, nor a kind of map.
"""
