"""Merging the references to one work: `traits` are compared by `likeness`, then come `grouping` and `uniting`."""

from conspectus.readers.merging.grouping import find_groups
from conspectus.readers.merging.uniting import unite

__all__ = ["find_groups", "unite"]
