"""Conspectus turns a pile of documents into a map of well-named topics."""

__version__ = "0.1.0"
