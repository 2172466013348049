"""The probability of each decision, over the whole feature space."""
