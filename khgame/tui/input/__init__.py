"""From the bytes that a terminal sends to keys, pastes and mouse events, for every kind of screen."""
