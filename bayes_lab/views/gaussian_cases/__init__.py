"""Lesson 3: the three covariance cases of Gaussian classes. Equations 7 to 12."""
