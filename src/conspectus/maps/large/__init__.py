"""The map of a collection that is too large to compare pair by pair.

building   the steps, in order: topics from a sample, then every document filed, then the maps inside topics
profiles   what is kept of each document once its analysis is dropped
inner      the map inside a topic; `splitting` finds its groups, and `vocabulary` the terms that name them
"""
