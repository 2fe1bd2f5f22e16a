"""The error that a command shows as a plain message, without a traceback."""


class LabkitError(Exception):
    """Something the user can put right. The message names the cause and the next step."""
