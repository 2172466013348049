"""Plots as Plotly traces, with the handles that sit on them."""
