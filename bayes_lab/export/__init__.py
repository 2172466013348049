"""Taking things out of the app: figures, sweeps, formulas and scripts."""
