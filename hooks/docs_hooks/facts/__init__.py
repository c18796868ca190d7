"""What a file says, as plain data: the only way in which a site learns of any text."""
