"""What the Python code in a repository defines. It is parsed, and never imported."""
