"""Rows that two stray quotes have joined into one cell, which is valid CSV and yet not what was meant."""

from collections.abc import Sequence

from conspectus.readers.tables import headers


def swallowed(lines: Sequence[str], separator: str, width: int) -> list[list[str]]:
    """Return the cells of a row's further lines, if each line could be a row of its own."""
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines[1:] if line.strip()]
    if not rows or any(len(cells) != width for cells in rows):
        return []
    is_inch = any(cell.endswith('"') and cell[-2:-1].isdigit() for cell in rows[-1])
    return rows if is_inch or (len(rows) > 1 and width > 1) else []


def continue_columns(rows: Sequence[list[str]], others: Sequence[list[str]]) -> bool:
    """Tell whether the rows go on with a column of the others: with more ids or dates, or the same categories."""
    for n in range(len(rows[0])):
        cells, known = [row[n] for row in rows], headers.column(others, n)
        is_repeat = len(set(known)) == len(known) and not set(known).isdisjoint(cells)
        if not is_repeat and all(headers.is_like(cell, known) for cell in cells):
            return True
    return False
