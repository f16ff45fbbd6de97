"""Summaries made of a document's own sentences (Henß 6).

candidates   the sentences that may stand in a summary; `furniture` knows those that may not
batch        their terms, counted for many documents at once
lexical      linear models of which words a summary repeats, and which wording marks a good sentence
features     what the trees see of a sentence
ranker       the first method: each sentence's worth by itself
agent        the second method: each sentence's worth beside those already chosen
model        both methods as one stored model; `training` makes it and `evaluation` measures it
in_maps      the sentences that a map shows
"""
