"""One module per page. Each defines PAGE."""
