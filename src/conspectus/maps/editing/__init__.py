"""Changing a finished map.

sheet        the topics as a working copy that keeps a map's rules
corrections  what a person may change, and the record of it that the map carries
gathering    the documents of a topic that a person names
filing       putting new documents into given topics; `skimming` reads them for that
arrivals     which documents are new to a map
updating     a map with its new documents filed and new topics proposed
rebuilding   a new map that keeps an old one's corrections; `likeness` tells which topics are the same
"""
