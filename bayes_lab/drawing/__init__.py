"""Plotly figures, laid out in Python. Nothing here knows a problem."""
