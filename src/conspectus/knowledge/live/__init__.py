"""A wiki as knowledge, through its API."""
