"""A field's ontology from a wiki's categories (Mirylenka 4, 5.3 and 5.4): walk, tell kinds apart, type the links."""
