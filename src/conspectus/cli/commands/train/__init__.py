"""Train a model on your own documents."""
