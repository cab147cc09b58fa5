"""The types of the maps, the charts and a scenario."""
