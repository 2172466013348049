"""Stands in for the page of that name, whose libraries have no WebAssembly wheels."""
