"""Read-only queries for screens and commands: the briefing, a seat's view, routes and threats."""
