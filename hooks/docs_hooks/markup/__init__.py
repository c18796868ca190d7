"""Text in, references with exact positions out. Nothing here knows what a target means."""
