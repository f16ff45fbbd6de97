"""Files that are one document each, and the bookmarks that point to such."""
