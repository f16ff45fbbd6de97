"""Measure a model on your own documents."""
