"""Upper bounds on the least error of two classes, and how the error falls with more features."""
