"""Build, download and describe packs of Wikipedia or a thesaurus."""
