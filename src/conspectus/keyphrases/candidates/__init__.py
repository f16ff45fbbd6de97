"""What might be a keyphrase, and its features: phrases of the text, terms of a vocabulary, the document's keywords."""
