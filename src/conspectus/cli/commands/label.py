"""`conspectus label`: name groups of documents, or topics from their top terms."""

from pathlib import Path
from typing import Any

import click

from conspectus.cli import inputs as reading
from conspectus.cli import mapping
from conspectus.cli import outputs as writing


@click.command("label")
@reading.options
@click.option("--by", metavar="FIELD", help="The column or field that holds each document's group.")
@click.option("--terms", metavar="FILE", help="Topics as lists of top terms, in place of INPUT.")
@click.option("--top", metavar="N", type=click.IntRange(1), help="The most labels for each.  [default: 5]")
@mapping.knowledge
@click.option(
    "--method",
    type=click.Choice(["learned", "poster"], case_sensitive=False),
    help="The learned model (the default), or Nomoto and Kando's WikiLabel, which needs --knowledge.",
)
@click.option("--model", metavar="FILE", help="A model from `conspectus train labels`.")
@mapping.language
@mapping.ignore
@mapping.synonyms
@writing.option(writing.LINE_SUFFIXES)
def command(inputs: reading.Inputs, by: str | None, terms: str | None, outputs: tuple[str, ...], **given: Any) -> None:
    """Name groups of documents, or the topics of another tool, and say how sure each name is.

    A confidence is the chance that a reader rates the label 2 or more of 3. Under 0.4, a note warns of it.

    \b
    Examples:  conspectus label tickets.csv --by cluster
               conspectus label --terms topics.jsonl -o labels.csv
    """
    settings = {name: value for name, value in given.items() if value is not None}
    if (bool(inputs.paths), by is not None, terms is not None) not in ((True, True, False), (False, False, True)):
        raise click.UsageError("Give either INPUT... with --by FIELD, or --terms FILE.")
    if terms is not None and settings.keys() & {"ignore", "synonyms"}:
        raise click.UsageError("--ignore and --synonyms go with --by, and not with --terms.")
    from conspectus.api.labels import label_groups, label_terms

    lines = label_terms(terms, **settings) if by is None else label_groups(inputs.records(), by, **settings)  # type: ignore[arg-type]
    for path in outputs:
        writing.write_lines(map(_row, lines) if Path(path).suffix.lower() == ".csv" else lines, [path])
    if not outputs:
        writing.write_lines(lines, (), _cells)


next(parameter for parameter in command.params if parameter.name == "paths").required = False


def _row(line: writing.Line) -> writing.Line:
    """Return a line as a row of a table, to which a user can add a column of ratings."""
    first, *others = line["labels"] or [{"text": None, "confidence": None, "uri": None}]
    size = {"documents": line["documents"]} if "documents" in line else {}
    return {
        "id": line["id"],
        "label": first["text"],
        "confidence": first["confidence"],
        "uri": first["uri"],
        "runners_up": [label["text"] for label in others],
        "terms": line.get("terms") or [item["text"] for item in line.get("evidence", ()) if item["kind"] == "term"],
        **size,
        "note": line["note"],
        "credit": first.get("credit"),
    }


def _cells(line: writing.Line) -> writing.Line:
    row = _row(line)
    shown = {name: row[name] for name in ("id", "documents", "label") if name in row}
    sure = None if row["confidence"] is None else f"{row['confidence']:.2f}"
    return shown | {"confidence": sure, "runners-up or note": row["note"] or row["runners_up"][:2]}
