"""Building a pack from the XML and SQL dumps of a wiki, and downloading them."""
