"""The one error that users are meant to see."""


class Refusal(Exception):
    """Bad input or an illegal action. The message names the cause, and nothing has changed."""
