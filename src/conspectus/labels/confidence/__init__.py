"""The chance that a reader rates a label 2 or more of 3: from a topic's top terms, and from a group's documents."""
