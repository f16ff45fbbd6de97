"""The sentence or two with which a lead defines its subject."""

import re

SHORTEST, LONGEST = 80, 400
SENTENCE_END = re.compile(
    r"(?<=[^\W\d_A-Z]{3}[.!?])(?<!\betc\.)(?<!\bbzw\.) (?=[^a-z])|(?<=[)\"”]\.) (?=[A-Z])|(?<=。)"
)


def definition(lead: str) -> str:
    """Return the first sentences of a lead, enough to say what it is about."""
    end = SENTENCE_END.search(lead, SHORTEST, LONGEST)
    if end or len(lead) <= LONGEST:
        return lead[: end.start()] if end else lead
    return lead[:LONGEST].rsplit(" ", 1)[0] + " …"
