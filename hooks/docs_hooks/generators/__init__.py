"""One package for each documentation generator, their registry, and discovery."""
