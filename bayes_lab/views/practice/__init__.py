"""Practice: generated exercises, their marking, and challenges."""
