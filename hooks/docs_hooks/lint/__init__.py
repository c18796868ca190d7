"""rstcheck and PyMarkdown, tuned and run in worker processes."""
