"""Arranging a Board on screen, with the header and the menus around it."""
