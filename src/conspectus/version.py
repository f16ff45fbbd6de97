"""The version of Conspectus."""

__version__ = "0.1.0"
