"""The topic graph that a collection's own documents and terms give."""
