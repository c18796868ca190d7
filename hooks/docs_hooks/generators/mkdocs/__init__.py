"""MkDocs, and its successors ProperDocs and Zensical."""
