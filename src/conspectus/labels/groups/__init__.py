"""Labelling the groups that another tool, or a person, has sorted documents into."""
