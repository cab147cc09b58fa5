"""The types of the map, the counters, the charts and a scenario."""
