"""Catalogues, safe markup, and numbers as they are written and typed."""
