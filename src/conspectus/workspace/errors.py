"""What can go wrong with a workspace."""

from conspectus.errors import ConspectusError


class WorkspaceError(ConspectusError):
    """The workspace cannot be opened, read or written."""


class MissingError(ConspectusError):
    """What was asked for is not in the workspace, or no longer."""


class ConflictError(ConspectusError):
    """A change was meant for a state that has passed, and was not made."""
