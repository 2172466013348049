"""Two classes judged in other ways: the ROC curve, Neyman-Pearson, minimax and bounds."""
