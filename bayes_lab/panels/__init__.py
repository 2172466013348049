"""The controls and read-outs that pages are put together from."""
