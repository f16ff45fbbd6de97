"""One module for each shipped model, which rebuilds it."""
