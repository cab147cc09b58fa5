"""The base rules, a module a topic. They name no scenario, card or special rule."""
