"""What a reference leads to, by the rules that hold for every generator."""
