"""The chapter's vectors and matrices, in LaTeX."""

X, W = r"\mathbf{x}", r"\mathbf{w}"
MU, SIGMA, T = r"\boldsymbol{\mu}", r"\boldsymbol{\Sigma}", r"^{\mathrm{T}}"
