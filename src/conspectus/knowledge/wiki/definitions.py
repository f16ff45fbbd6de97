"""The sentence or two with which a lead defines its subject."""

import sentencex

SHORTEST, LONGEST = 80, 400


def definition(lead: str, language: str) -> str:
    """Return the first sentences of a lead, enough to say what it is about."""
    if len(lead) > SHORTEST:
        ends = (found["end_index"] for found in sentencex.get_sentence_boundaries(language, lead[: LONGEST + 50]))
        lead = lead[: next((end for end in ends if end >= SHORTEST), None)].strip()
    return lead if len(lead) <= LONGEST else lead[:LONGEST].rsplit(" ", 1)[0] + " …"
