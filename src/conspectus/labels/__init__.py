"""Naming groups of documents."""
