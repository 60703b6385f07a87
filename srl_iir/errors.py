"""The one error that users are meant to see."""


class InputError(ValueError):
    """A fault that the user can mend. The message gives the place, the cause and the remedy."""

    @classmethod
    def at(cls, path: object, line: int, message: str) -> "InputError":
        return cls(f"{path}:{line}: {message}")
