"""Why a site could not be built."""


class BuildError(Exception):
    """Its message gives the cause and the remedy."""
