"""Telling the sentences that cannot well stand alone, because they point back or ask."""

_OPENERS = """
    aber additionally allerdings also and auch außerdem besides but dabei dadurch dafür daher damit danach dann
    dazu denn dennoch deshalb doch er finally furthermore he hence her hierbei his however ihre instead it its
    jedoch moreover next second secondly sein seine she sie so somit still such that their then there therefore
    these they third those thus trotzdem und yet zudem
    cependant toutefois mais ainsi donc ensuite pourtant además pero asimismo porém contudo entretanto inoltre tuttavia
    però quindi echter bovendien daarom maar однако но поэтому также кроме он она они это
    但 但是 然而 不过 此外 另外 因此 所以 同时 而且 他 她 他们 其中
    しかし また さらに そのため そして だが 一方 これ その 彼 彼女
    그러나 하지만 또한 또 그리고 따라서 그래서 한편 이는 그는 لكن ولكن كما لذلك كذلك وهو وهي
"""
_WORKS = """
    abschnitt arbeit article artikel aufsatz beitrag bericht book buch chapter document guide kapitel letter
    note page paper papier post report research review seite skript studie study survey thesis work
"""
OPENERS, WORKS = frozenset(_OPENERS.split()), frozenset(_WORKS.split())
QUESTION_MARKS = frozenset("?？؟")
POINTERS = frozenset(["this", "dies", "diese", "dieser", "dieses"])  # These point back, unless at the work itself.
PHRASES = ("to this end", "in addition", "as a result", "for example", "for instance", "in contrast", "in fact",
           "in particular", "to do so", "zum beispiel", "darüber hinaus", "aus diesem grund")  # fmt: skip


def is_leaning(text: str, words: list[str]) -> bool:
    """Tell whether a sentence opens by pointing back, or asks what the next one answers."""
    if words[0] in POINTERS:
        return WORKS.isdisjoint(words[1:3])
    return words[0] in OPENERS or " ".join(words[:3]).startswith(PHRASES) or not QUESTION_MARKS.isdisjoint(text[-2:])
