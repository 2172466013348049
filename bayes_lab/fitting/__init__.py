"""Fitting Gaussians to a table, and what the page "Your data" shows of it."""
