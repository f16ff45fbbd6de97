"""The map as a figure for a paper: `layout` places the topics, `svg` draws them, and `pdf` and `png` convert that."""
