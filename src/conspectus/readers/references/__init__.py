"""What databases and reference managers export: a module for each format."""
