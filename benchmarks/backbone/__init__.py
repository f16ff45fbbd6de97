"""Rebuild the backbone's tables from `data/backbone`: `python -m benchmarks.backbone`."""
