"""Problems, their discriminants, and the rule of least risk."""
