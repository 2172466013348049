"""Safe HTML, typeset mathematics and numbers with the right digits."""
