"""Lesson 1: from densities and priors to the rule of least error. Equations 1 to 4."""
