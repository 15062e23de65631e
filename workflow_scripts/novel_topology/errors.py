"""Exceptions for invalid user input."""


class InputError(Exception):
    """A book, table or setting is invalid. The message states the cause and the remedy."""


class UntaggableBookError(InputError):
    """The tagger cannot process a book. The methods that need no cast can still use it."""
