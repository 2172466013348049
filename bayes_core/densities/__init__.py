"""Class-conditional densities, and what two of them make together."""
