"""The map as a figure for a paper: `figure` lays it out, `svg` draws it, and `pdf` and `png` print it."""
