"""Lesson 4: the shapes that a boundary between two Gaussians can take. Equation 12."""
