"""The fields of research, each with a vector that the OpenAlex topics nearest to its name give it.

OpenAlex's own filing of topics is only a hint, as it has cryptography and quantum computing under "Artificial
Intelligence". On the arxiv train split, votes for its subfields as filed named the true groups with a stem F1 of 0.20,
and votes for these vectors with 0.44.
"""

import re
from pathlib import Path

import numpy as np

from benchmarks.backbone import sources
from benchmarks.backbone.sources import Record
from conspectus.text.encoders import Encoder
from conspectus.text.variants import phrase_key
from conspectus.text.vectors import Vectors, unit

TYPICAL, HINT, NAME_WORTH, TOLD_WORTH = 8, 0.08, 0.5, 1.0
JUDGES = 2  # The English encoders choose a field's typical topics.
# Subfields whose names say nothing outside their place in OpenAlex, or repeat another's.
UNFIT = re.compile(
    r"General .*|Software|Conservation|Development|Health|Research and Theory|Equine|Small Animals|Issues, .*|Radiation"
    r"|Computer Science Applications|Media Technology|Medical Terminology|Instrumentation|Linguistics and Language"
    r"|Management, Monitoring.*|Statistics, Probability.*|Information Systems and Management|Health Professions"
    r"|Fluid Flow.*|Endocrine and Autonomic.*|Complementary and .*|Life-span.*|Safety Research|Sensory Systems"
    r"|Hardware and .*|Modeling and .*|Molecular Medicine|Health Information .*"
    r"|.*,.*|Statistical and .*|Nuclear and High .*|Control and Systems .*|Neuropsychology and .*|Biological Psychiatry"
    r"|Electrical and .*|Civil and .*|Space and .*|Agricultural and .*|Earth and .*|Physical and .*"
)


def fields() -> list[Record]:
    """Return the fields of fields.txt, and OpenAlex's others. Each has the id of a concept of its name, if any has it.

    A name that joins several fields, as "Physics and Astronomy" does, gives way to those that we have.
    """
    given = {one.id: one for one in sources.openalex() if one.sort != "topic"}
    ids = {_key(one.names[0]): one.id for one in sources.mesh() if one.sort[0] in "HIKL"}
    ids |= {_key(one.names[0]): one.id for one in sorted(given.values(), key=lambda one: one.sort, reverse=True)}
    found: dict[str, Record] = {}

    def field(name: str) -> Record:
        return found.setdefault(
            _key(name), Record(ids.get(_key(name), f"c{name.replace(' ', '-')}"), [name], [], "field")
        )

    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        first, sign, rest = re.split("(: | = )", line, maxsplit=1) if line[0] != "#" else ("", "", "")
        for name in rest.split(", ") if sign == ": " else ():
            field(name).broader = [field(first).id]
        if sign == " = ":
            field(first).prose = f"{first}: {rest}"
    ours = set(found)

    def stand_in(one: Record) -> Record | None:
        parts = [_key(part) for part in [one.names[0], *re.split(", | and ", one.names[0])]]
        return next((found[key] for key in parts if key in ours), None)

    for one in given.values():
        if not stand_in(one) and not UNFIT.fullmatch(one.names[0]) and _key(one.names[0]) not in found:
            above = [given[id_] for id_ in one.broader]
            uppers = [stand_in(own) or found.get(_key(own.names[0])) for own in above]
            field(one.names[0].lower()).broader = [upper.id for upper in uppers if upper]
    return list(found.values())


def vectors(records: list[Record], encoders: list[Encoder]) -> list[tuple[Vectors, Vectors]]:
    """Return for each encoder the mean of all topics, and how each field departs from that."""
    topics, above = (
        [one for one in sources.openalex() if one.prose],
        {one.id: one.broader for one in sources.openalex()},
    )
    texts = [f" {one.names[0]} {one.prose}".lower() for one in topics]
    hints = np.array([[f" {field.names[0].lower()}" in text for text in texts] for field in records], float)
    hints += [[field.id in (*one.broader, *above[one.broader[0]]) for one in topics] for field in records]
    encoded = [
        (encoder.encode([one.prose or one.names[0] for one in records]), encoder.encode([one.prose for one in topics]))
        for encoder in encoders
    ]
    nearness = np.mean([names @ prose.T for names, prose in encoded[:JUDGES]], axis=0) + HINT * hints
    typical = nearness >= np.sort(nearness, axis=1)[:, [-TYPICAL]]
    worth = np.array([[TOLD_WORTH if one.prose else NAME_WORTH] for one in records])
    return [
        (prose.mean(axis=0), unit(unit(typical @ _centred(prose)) + worth * _centred(names)))
        for names, prose in encoded
    ]


def _centred(rows: Vectors) -> Vectors:
    return unit(rows - rows.mean(axis=0))


def _key(name: str) -> str:
    return phrase_key(name.split(), "en")
