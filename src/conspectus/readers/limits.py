"""How much Conspectus reads. Each limit lies well above real use, and input past it is refused at once."""

MEGABYTE = 1_000_000
FILE_BYTES = 2_000 * MEGABYTE
# Exports shrink to a fifth or so. What grows past this size and this ratio was made to exhaust memory.
FREELY_UNPACKED_BYTES, UNPACKING_RATIO = 100 * MEGABYTE, 100
ARCHIVE_DEPTH = 4
ARCHIVE_MEMBERS = 200_000
NESTING = 100
COLUMNS = 16_384
PDF_PAGES = 10_000
WEB_PAGE_BYTES = 20 * MEGABYTE
LONGEST_EXPANSION = 10_000  # The characters that abbreviations may add to a BibTeX field.
CELLS = 100_000_000
# The library takes 40 bytes for each cell up to a sheet's last, filled or not.
FREELY_SPANNED_CELLS, SPANNING_RATIO = 2_000_000, 100
