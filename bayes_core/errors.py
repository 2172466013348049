"""The one exception that bad arguments raise."""

from typing import Any


class InputError(ValueError):
    """A refused argument.

    The message names the argument, the cause and the remedy. ``code`` and ``fields`` hold the same
    facts, so that an interface can word them in its user's language.
    """

    def __init__(self, code: str, message: str, /, **fields: Any) -> None:
        super().__init__(code, message)
        self.code = code
        self.fields = fields

    def __str__(self) -> str:
        return str(self.args[1])
