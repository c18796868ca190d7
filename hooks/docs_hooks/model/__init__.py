"""The types that generators, checks and repairs share."""
