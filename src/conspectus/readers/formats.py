"""The table of readers."""

from conspectus.readers import json_records
from conspectus.readers.records import File, Records


def read(file: File) -> tuple[str, Records]:
    """Return the name of the file's format, and its records."""
    return "JSON Lines", json_records.read_lines(file)
