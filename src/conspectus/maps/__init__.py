"""From a collection to its topic graph, and from the graph to a map (Mirylenka, chapter 3)."""
