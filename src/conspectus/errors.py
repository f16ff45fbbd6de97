"""The failures that Conspectus expects. Each message names the cause and, where there is one, the way out."""


class ConspectusError(Exception):
    """A failure that its message explains; the command line prints it without a traceback."""


class InputError(ConspectusError):
    """Documents, a list or a setting cannot be used as given."""


class OutputError(ConspectusError):
    """A result cannot be written."""


class UnmeantOutputError(OutputError):
    """A file would be replaced that the user cannot have meant as an output."""


class ModelError(ConspectusError):
    """A model cannot be trained or loaded."""


class ServiceError(ConspectusError):
    """An outside service cannot be reached, or refuses."""
