"""Vocabularies: the terms that may be assigned to a document, read from a file and indexed by their labels."""
