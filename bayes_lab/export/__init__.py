"""Taking things out of the app: figures, animations, formulas and scripts."""
