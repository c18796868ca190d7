"""What a reference means under Sphinx, MkDocs, Jekyll or GitHub."""
