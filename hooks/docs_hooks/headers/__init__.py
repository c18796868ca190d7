"""Licence headers: comment styles, recognition, insertion and RAT exclude files."""
