"""The map as a figure for a paper. `dot` describes it, and `drawing` turns that into the other formats."""
