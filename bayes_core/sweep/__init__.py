"""Decision borders found by solving the decision exactly on a set of parallel lines.

``contest`` reduces a problem to what decides it, ``margin`` compares two actions, and ``lines`` finds
every change of decision along a line. In the plane, ``slabs`` adds lines until neighbours differ only at
the corners and turning points that ``events`` locates, and ``arcs`` follows each border between them.
``outline`` turns the arcs into rings, and ``mass`` into probabilities. docs/accuracy.md has the method.

NaN and infinity stand for "no such point" throughout, so callers silence NumPy's warnings about them.
"""
