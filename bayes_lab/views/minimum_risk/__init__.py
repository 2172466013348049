"""Lesson 2: losses, conditional risk and the rule of least risk. Equations 5 and 6."""
