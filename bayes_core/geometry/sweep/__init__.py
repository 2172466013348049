"""Decision borders found by solving the decision exactly on a set of parallel lines.

``near_duplicates`` and ``contest`` reduce a problem to what decides it, ``margin`` compares two actions,
``ties`` finds where they are equal, and ``lines`` gives every change of decision on a line. In the plane,
``slabs`` starts from a ``lattice`` of lines and adds more until neighbours differ only at the corners and
turning points that ``events`` locates with ``newton``. ``arcs`` follows each border between them. ``graph``
and ``outline`` turn the arcs into rings, which ``integrals.mass`` weighs. docs/accuracy.md has the method.

NaN and infinity stand for "no such point" throughout, so callers silence NumPy's warnings about them.
"""
