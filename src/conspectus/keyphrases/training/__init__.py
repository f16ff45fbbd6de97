"""Training a model on documents that have their keyphrases, and measuring one."""
