"""Redirects that a web server or a host keeps."""
