"""Two classes and a movable threshold: the ROC curve, and three ways to choose a point on it."""
