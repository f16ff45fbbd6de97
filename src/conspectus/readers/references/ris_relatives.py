"""Formats that differ from RIS only in their tags: EndNote's, RefWorks', Ovid's and Cochrane's tagged text."""

import re
from dataclasses import dataclass

from conspectus.readers.records import File, Record, Records
from conspectus.readers.references import kinds, ris
from conspectus.readers.references.tagged import Syntax, Tags, opens_with


@dataclass(frozen=True)
class Relative:
    """How a file opens, how its lines look, and each tag that matters as "its own:that of RIS"."""

    opening: str
    syntax: Syntax
    tags: str

    def as_ris(self, tags: Tags) -> Tags:
        """Return a record under the tags of RIS."""
        pairs = [pair.split(":") for pair in self.tags.split()]
        values = {pair[-1]: tags.values[pair[0]] for pair in pairs if pair[0] in tags.values}
        kind = "".join(Tags(0, values).any("TY")[:1])
        return Tags(tags.line, values | {"TY": [[kinds.export_types(kind, has_journal="JF" in values)[0]]]})


RELATIVES = [
    Relative(
        r"%0 \w.*\n\s*%\S ",
        Syntax(re.compile(r"%(\S)(?: |\Z)"), "0"),
        "0:TY T:TI X:AB A:AU E:ED D:PY 8:DA R:DO U:UR J:JF B:T2 K:KW V:VL N:IS P:SP I:PB G:LA M:AN F:ID ~:DB W:DP",
    ),
    Relative(
        r"RT [A-Z][\w ,/]+\n\s*[A-Z][A-Z0-9] \S",
        Syntax(re.compile(r"([A-Z][A-Z0-9]|PMID)(?: |\Z)"), "RT"),
        "RT:TY ID T1 AB A1 YR FD:DA DO UL:UR LK JF JO T2 K1:KW VO:VL IS SP OP:EP PB LA PMID",
    ),
    Relative(
        r"<\d+>\s*\n[A-Z]{2} +- ",
        Syntax(re.compile(r"([A-Z][A-Z0-9]|<)(?: {1,2}-(?: |\Z)|\d+>\s*\Z)"), "<"),
        "PT:TY UI:AN AN:ID DB TI AB AU FA:AU DP:DA YR SO:JF JN:JF DO KW LG:LA PM",
    ),
    Relative(
        r"Record #\d+ of \d+\s*\n[A-Z]{2}: ",
        Syntax(re.compile(r"([A-Z]{2}|Record)(?:: | #\d+ of \d+)"), "RECORD"),
        "PT:TY ID TI AB AU YR SO:JF DO:DO US:UR KY:KW VL NO:IS PG:SP PM:C3",
    ),
]


def recognises(file: File) -> bool:
    """Tell whether the file is in one of these formats."""
    return any(opens_with(file, relative.opening) for relative in RELATIVES)


def read(file: File) -> Records:
    """Yield a record for each reference."""
    relative = next(relative for relative in RELATIVES if opens_with(file, relative.opening))
    for tags in relative.syntax.records(file, re.sub(r"^DOI: ", "DO: ", file.text, flags=re.M)):
        if relative.syntax.start in tags.values:
            yield Record(ris.document(relative.as_ris(tags)), file.line(tags.line), is_reference=True)
