"""The four classifications in `data/backbone`, as records of one shape."""

import csv
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from python_calamine import CalamineWorkbook

from benchmarks.data import DATA

FOLDER = DATA / "backbone"
# News subjects that only sort others, and that no reader would use as a heading.
DRAWERS = ("competition discipline", "products and services", "business information", "market and exchange",
           "disease and condition", "health treatment and procedure", "political process", "mankind")  # fmt: skip


@dataclass
class Record:
    """`sort` is the source's own class of it. `prose` describes it, and only its vectors are kept."""

    id: str
    names: list[str]
    broader: list[str]
    sort: str
    prose: str = ""


def table(name: str, delimiter: str) -> Iterator[dict[str, str]]:
    """Yield the rows of one of the packed tables."""
    with lzma.open(FOLDER / name, "rt", encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE if delimiter == "\t" else 0)


@cache
def openalex() -> list[Record]:
    """Return the topics, subfields and fields. A topic's other names are its keywords, which are no synonyms."""
    found = {}
    for row in table("openalex-topics.csv.xz", ","):
        topic, subfield, field = (f"o{row[f'{level}_id']}" for level in ("topic", "subfield", "field"))
        found[field] = Record(field, [row["field_name"]], [], "field")
        found[subfield] = Record(subfield, [row["subfield_name"]], [field], "subfield")
        keywords = [word.strip() for word in row["keywords"].split(";")]
        prose = f"{row['old_topic_label']}. {', '.join(keywords)}. {row['summary']}"
        found[topic] = Record(topic, [row["new_topic_label"], *keywords], [subfield], "topic", prose)
    return list(found.values())


@cache
def mesh() -> list[Record]:
    """Return the descriptors. Of their inverted names, such as "Pain, Postoperative", the natural order is kept."""
    rows = [row for row in table("mesh-2024.tsv.xz", "\t") if row["tree_numbers"]]
    ids = {number: f"m{row['id']}" for row in rows for number in row["tree_numbers"].split("|")}
    found = []
    for row in rows:
        numbers, names = row["tree_numbers"].split("|"), [row["name"], *filter(None, row["synonyms"].split("|"))]
        turned = " ".join(reversed(row["name"].split(", ")))
        names = [turned if turned in names or " and " not in turned else row["name"], *names]
        broader = sorted({ids[above] for number in numbers if (above := number.rpartition(".")[0]) in ids})
        plain = [names[0], *(name for name in names if ", " not in name and len(name) < 50)]
        found.append(Record(f"m{row['id']}", list(dict.fromkeys(plain)), broader, _commonest(numbers)))
    return found


@cache
def iptc_rows() -> dict[str, dict[str, str]]:
    """Return the cells of each news subject by their columns, under its id and in the workbook's order."""
    _, header, *rows = CalamineWorkbook.from_path(FOLDER / "iptc-media-topics.xlsx").get_sheet_by_index(0).to_python()
    return {f"i{cells[1].partition(':')[2]}": dict(zip(header, cells, strict=True)) for cells in rows}


@cache
def iptc() -> list[Record]:
    """Return the news subjects that are not retired. Their `sort` is their level."""
    found, path = [], list[Record | None]()
    for id_, row in iptc_rows().items():
        level = [bool(cell) for cell in row.values()][2:8].index(True)
        above, name = [one for one in path[:level] if one], re.sub(r" \(.*", "", row["Name (en-GB)"].strip())
        prose = f"{name} ({', '.join(one.names[0] for one in above[::-1])}). {row['Definition (en-GB)']}"
        names = [name, row["Name (en-US)"].strip() or name]
        names += re.split(", | and ", name) if level == 0 else []
        record = Record(
            id_,
            list(dict.fromkeys(names)),
            [one.id for one in above[-1:]],
            str(level + 1),
            prose,
        )
        path[level:] = [None if row["RetiredDate"] or name in DRAWERS else record]
        found += filter(None, path[level:])
    return found


@cache
def wordnet() -> list[Record]:
    """Return the senses of nouns."""
    return [
        Record(f"w{row['id'][:8]}", row["words"].split("|"), _senses(row["hypernyms"]), row["kind"])
        for row in table("wordnet-nouns.tsv.xz", "\t")
    ]


def wordnet_parts() -> list[tuple[str, str]]:
    """Return the id of each whole with that of a part."""
    return [
        (f"w{row['id'][:8]}", part) for row in table("wordnet-nouns.tsv.xz", "\t") for part in _senses(row["parts"])
    ]


def _senses(cell: str) -> list[str]:
    return [f"w{number}" for number in re.findall(r"\d{8}", cell)]


def _commonest(numbers: list[str]) -> str:
    branches = [number[:3] for number in numbers]
    return max(branches, key=branches.count)
