"""Your data: Gaussians fitted to a real table, and what the theory says about them."""
