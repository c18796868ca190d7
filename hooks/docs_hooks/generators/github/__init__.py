"""The files that no site holds, as GitHub shows them."""
