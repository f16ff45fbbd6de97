"""Analysis of a document's text: language, words, sentences, noun phrases and vectors. It is done once."""
