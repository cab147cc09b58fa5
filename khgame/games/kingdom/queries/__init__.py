"""What players are shown of a scenario or a position: the briefing, a seat's view, routes and threats."""
