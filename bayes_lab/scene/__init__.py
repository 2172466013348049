"""The Scene, which holds all that a user set, and the edits that change it."""
