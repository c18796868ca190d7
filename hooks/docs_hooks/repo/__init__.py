"""git and the disk: the tree now, the trees before, and safe writes."""
