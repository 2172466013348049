"""What a lecturer adds to any page: decks, ghosts, hiding and animation."""
