"""Changing a finished map.

sheet        the topics as a working copy that keeps a map's rules, and a person's `placements` on documents
corrections  what a person may change; `naming` tells which names will do
levels       the maps inside topics, which take the same corrections
record       the list of those changes that the map carries
filing       putting new documents into its topics, and its documents into a new topic
arrivals     which documents are new to a map
updating     a map with its new documents filed and new topics proposed
rebuilding   a new map that keeps an old one's corrections; `likeness` tells which topics are the same
"""
