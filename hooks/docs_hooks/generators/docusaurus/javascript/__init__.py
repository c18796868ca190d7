"""JavaScript and TypeScript as values, as far as they can be told without running the code."""
