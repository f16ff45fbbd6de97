"""What a title says of its page: how it is spelled and addressed, and whether it can be a topic."""

import re
from functools import lru_cache
from urllib.parse import quote

from conspectus.knowledge.names import name_key
from conspectus.text.acronyms import initials

CATEGORY = "Category:"  # Every wiki understands this prefix, whatever its language.
BRACKET = re.compile(r" \([^()]*\)$")
LIST = re.compile(
    r"(?:Lists?|Index|Indexes|Outlines?|Glossary|Glossaries|Timelines?|Bibliography) of (?!refraction|a )"
    r"|(?:Listen?|Lista|Lijst|Anexo|Список|Seznam|Daftar)[ :]"
)
DISAMBIGUATION = re.compile(
    r"\((?:disambiguation|Begriffsklärung|homonymie|desambiguación|disambigua|desambiguação|doorverwijspagina"
    r"|ujednoznacznienie|значения|olika betydelser|曖昧さ回避|消歧义)\)$"
)
MAINTENANCE = re.compile(
    r"^(?:Wikipedia\b|Wikipédia\b|WikiProject|CS1\b|Use \w+ (?:dates|English)|Short description|Commons category"
    r"|Webarchive|Coordinates (?:on|not)|Official website|Redirects|(?:Hidden|Tracking|Container) categories"
    r"|Noindexed|Engvar|Harv and Sfn|Vorlage:|Benutzer:|Portal:|Википедия:|Articles\b|Pages\b|Categories\b|!)"
    r"|^(?:All|Good|Featured|Spoken|Unassessed) .*\b(?:articles|pages|lists)\b"
    r"|\b(?:stubs?|stub categories|disambiguation pages|set index articles|navigational boxes|related lists)$"
    r"|\b(?:Wikidata|Wikipedians|Wikipedia (?:articles|categories|pages)|articles (?:needing|with|lacking))\b"
    r"|(?:navigational|infobox|sidebar|user|stub|citation) templates$"
    r"|from (?:January|February|March|April|May|June|July|August|September|October|November|December) \d{4}$"
    r"|^\d+s? (?:BC )?(?:births|deaths)$|^(?:Living people|Mann|Frau|Begriffsklärung)$"
    r"|^(?:Year|Date|Place) of \w+ (?:missing|un)"
    r"|^(?:Geboren|Gestorben|Naissance|Décès|Nacidos|Fallecidos|Nati|Morti) .*\d"
)
NO_SUBJECT = re.compile(
    r"^\d+s?(?: BC| \(number\))?$|^\d{4}s? in |\d(?:st|nd|rd|th).century|^Main Page$"
    r"|^(?:Concept|Definition|Terminology|Theory|Theorie|Research|Knowledge|Science|Technology|Academic discipline"
    r"|Methodology|Method|Problem|System|Entity|Entitie|Object|Phenomenon|Phenomena|People|Society|Content)s?$"
)
BOOKKEEPING = re.compile(
    r"^[12]\d{3}s? |\b(?:in|of|im|en) (?:the )?\d{3,4}s?$| by \w+(?: \w+){0,3}$| nach [A-ZÄÖÜ]| als Thema$"
    r"|^(?:Main topic|Fundamental categories|Eponym|Interdisciplinary|Unsolved problems)"
    r"|^(?:\w+ )?(?i:concepts|topics|subfields|branches|fields|areas|types|aspects|kinds) (?:in|of)\b"
    r"|\b(?i:concepts|terminology|terms|words and phrases|jargon|neologisms|inventions|introductions|topics)$"
    r"|^(?:Academic|Scientific|Applied|Formal) (?:sciences|disciplines)$"
)


def normal(title: str) -> str:
    """Return a link's target as the wiki spells its title."""
    title = " ".join(title.partition("#")[0].replace("_", " ").split())
    return title if title[:1].isupper() or len(first := title[:1].upper()) != 1 else first + title[1:]


def name(id_: str) -> str:
    """Return the title without its prefix and bracket."""
    title = id_.removeprefix(CATEGORY)
    return BRACKET.sub("", title) or title if title.endswith(")") else title


def words(text: str) -> list[str]:
    """Return a text's words in lower case, so that a search finds no operator in them."""
    return re.findall(r"\w+", text.lower())


def address(pattern: str, id_: str) -> str | None:
    """Return the page's address, from a pattern in which $1 stands for the title."""
    return pattern.replace("$1", quote(id_.replace(" ", "_"), safe="():,/!*;@$")) if pattern else None


def credit(site: str, pattern: str) -> str:
    """Return the line that must stand with a wiki's text."""
    return f"{site}, CC BY-SA 4.0" if ".wikipedia.org/" in pattern else site


def is_list(title: str) -> bool:
    """Tell whether an article is only a list of others."""
    return bool(LIST.match(title))


@lru_cache(maxsize=100_000)
def is_maintenance(category: str) -> bool:
    """Tell by its name whether a category serves the wiki's upkeep. Templates hide most, and XML does not show that."""
    return bool(MAINTENANCE.search(category) or LIST.match(category))


def is_topical(id_: str) -> bool:
    """Tell whether a page is a subject, and not a date or a way of filing others such as "Software by type"."""
    title = id_.removeprefix(CATEGORY)
    return not (NO_SUBJECT.search(title) or (title != id_ and BOOKKEEPING.search(title)))


def may_mean(phrase: str, title: str, language: str) -> bool:
    """Tell whether a page that a phrase's disambiguation page links to is one of its meanings."""
    key = name_key(phrase, language).lower()
    return key in (name_key(name(title), language).lower(), initials(name(title).split()))
