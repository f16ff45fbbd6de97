"""Packs: knowledge built into one SQLite file."""
