"""Labelling topics that are only lists of top terms, as LDA and BERTopic give them."""
