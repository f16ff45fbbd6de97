"""Reproduces every figure in the docs, and trains the shipped models. Run a module with `python -m benchmarks.NAME`."""
