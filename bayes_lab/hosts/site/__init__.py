"""The whole app as plain files, with Python in the visitor's browser."""
