"""Writing a phrase as a person would in a heading: its own capitals, a natural number, the nominative."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from conspectus.text.analysis import BOUNDARY, Analysis
from conspectus.text.compounds import constituents
from conspectus.text.frequencies import zipf
from conspectus.text.lexicon import function_words
from conspectus.text.variants import without_elision

Words = tuple[str, ...]
PLURAL_SHARE = 0.25  # "Neural networks" is the heading once this share of its mentions is plural.
LOWER_CASE_SHARE = 0.2
EVERYDAY_ZIPF = 3.0
FEMININE = re.compile(
    r"(?i)(e|ung|heit|keit|ion|schaft|tät|ur|ik|enz|anz|ei|arbeit|kraft|zeit|welt|stadt|falt|[wz]ahl|form|bahn|luft"
    r"|sicht|schrift|macht|sucht|flucht|pflicht|wehr|kunst|kunft|gewalt|medizin|praxis|steuer|fahrt|last|art|app)$"
)
NEUTER = re.compile(
    r"(?i)(en|um|ment|ma|o|nis|system|netz|modell|recht|werk|haus|wasser|land|bild|team|gramm|paket|gerät|projekt"
    r"|problem|zeug|buch|spiel|mittel|ziel|feld|format|protokoll|konzept|gebiet|produkt|jahr|modul|archiv)$"
)
SHORTEST_HEAD = 5


class Capitals:
    """How some documents write each word where neither a title nor the start of a sentence forces a capital."""

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        words: Counter[str] = Counter()
        for analysis in analyses:
            text = analysis.words[analysis.title_stop :]
            words.update([word for before, word in pairwise(text) if before != BOUNDARY])
        self.seen: Counter[str] = Counter()
        for word, count in words.items():
            for part in word.split("-"):
                self.seen[part] += count

    def natural(self, words: Sequence[str], language: str, forms: Iterable[Words] = ()) -> Words:
        """Return the words with only the capitals that they need. `forms` are the phrase's spellings, if known."""
        if language == "de":
            return tuple(map(self._natural_german, words))
        plain = tuple("-".join(self._natural(part, language) for part in word.split("-")) for word in words)
        # "American Headache Society" is a name: it holds a proper noun, and its last word is never in lower case.
        named = any(map(str.istitle, plain)) and forms and all(form[-1].istitle() for form in forms)
        return tuple(words) if named and self.seen[words[-1]] else plain

    def _natural_german(self, word: str) -> str:
        forms = (word, word.lower(), word.capitalize()) if word.isupper() else (word, word.lower())
        return max(forms, key=self.seen.__getitem__)

    def _natural(self, word: str, language: str) -> str:
        lower, title, upper = (self.seen[form] for form in (word.lower(), word.capitalize(), word.upper()))
        if len(word) == 1 or not (word.istitle() or word.islower() or (word.isupper() and lower > upper)):
            return word
        if upper > max(lower, title):
            return word.upper()
        if lower + title == 0:
            return word.lower() if zipf(word, language) >= EVERYDAY_ZIPF else word
        common = lower >= LOWER_CASE_SHARE * (lower + title) or word.lower() in function_words(language)
        return word.lower() if common else word.capitalize()


def usual_form(forms: Counter[Words], language: str) -> Words:
    """Return the variant of a phrase that suits a heading, among those seen and counted."""
    ranked = sorted(forms, key=lambda form: (-forms[form], form))
    if language == "de":
        return min(ranked, key=_oblique_signs)
    plurals = [form for form in ranked if _is_plural(form)]
    if sum(forms[form] for form in plurals) >= PLURAL_SHARE * forms.total():
        return plurals[0]
    return next((form for form in ranked if not form[-1].endswith("'s")), ranked[0])


def running(words: Sequence[str], language: str) -> str:
    """Return the words as they would stand alone: in the nominative, and possessing nothing."""
    return without_elision(" ".join(_nominative(words) if language == "de" else words), language).removesuffix("'s")


def heading(text: str) -> str:
    """Return the text with a first capital, unless its case has a meaning: p53, mRNA, d-wave."""
    first = re.split(r"[ ,\-']", text)[0]
    return text[0].upper() + text[1:] if len(first) > 1 and first.isalpha() and first.islower() else text


def _is_plural(form: Words) -> bool:
    return bool(re.search(r"[^s']s$|^(children|women|men|mice)$", form[-1]))


def _adjectives(words: Sequence[str]) -> list[str]:
    return [word for word in words[:-1] if re.fullmatch(r".+e[mnrs]?", word) and _is_adjective(word)]


def _is_adjective(word: str) -> bool:
    """Tell an inflected German adjective from a name or an English word that ends like one: "Anne", "Open"."""
    import simplemma

    stem = word.lower().rstrip("mnrs")
    if re.fullmatch(".{3,}(bar|lich|isch|los|haft)e", stem):
        return True
    is_listed = all(simplemma.is_known(stem + ending, "de") for ending in "ms")
    return is_listed or (word.islower() and zipf(word, "en") < EVERYDAY_ZIPF)


def _oblique_signs(form: Words) -> int:
    """Count the endings that mark a German phrase as genitive or dative."""
    adjectives = sum({"e": 0, "s": 0, "r": 1}.get(word[-1], 2) for word in _adjectives(form))
    return adjectives + bool(re.search(r"(e|[^sui])s$|[^e]n$", form[-1]))


def _nominative(words: Sequence[str]) -> list[str]:
    """Mend a German phrase that was seen only in another case: "neuronalen Netzen" gives "neuronale Netze"."""
    *modifiers, noun = words
    if not noun.endswith(("n", "s")) and not modifiers:
        return [noun]
    lemma = _lemma(noun)
    weak_plural = re.search(r"(e|ung|heit|keit|ion|schaft|tät|ur|ik|enz|anz|or|ent|ist|in|at|mensch|um|a|t)$", lemma)
    added = noun.casefold().removeprefix(lemma.casefold())  # The dictionary has the old spelling: "Prozeß".
    if added in ("s", "es") and not re.search("[aoiy]$|[A-Z].*[A-Z]", lemma):
        noun = noun.removesuffix(added)
    elif noun != lemma and noun.endswith("n") and not weak_plural and _lemma(noun[:-1]) == lemma:
        noun = noun[:-1]
    ending = _strong_ending(noun, noun.casefold() != lemma.casefold())
    mend = r"e[mn]$|er$" if ending == "e" else r"e[mn]?$"
    return [*(re.sub(mend, ending, word) if word in _adjectives(words) else word for word in modifiers), noun]


def _lemma(noun: str) -> str:
    """Return a German noun's dictionary form. A compound that the dictionary lacks inflects as its last part does."""
    import simplemma

    for start in (0, *range(SHORTEST_HEAD, len(noun) - SHORTEST_HEAD + 1)):
        head = noun[start:].capitalize() if start else noun
        if simplemma.is_known(head, "de") and (not start or noun[:start].lower() in constituents(noun)):
            lemma = simplemma.lemmatize(head, "de")
            return noun[: start + 1] + lemma[1:] if start else lemma
    return noun


def _strong_ending(noun: str, plural: bool) -> str:
    """Return an adjective's ending before a noun with no article, as far as the noun's own ending shows its gender."""
    if plural or noun.lower().endswith("kosten") or FEMININE.search(noun):
        return "e"
    return "es" if NEUTER.search(noun) else "er"
