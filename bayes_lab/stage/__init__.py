"""The stage: the one custom component, and the channel that carries its edits and frames."""
