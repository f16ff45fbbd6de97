"""Telling what surrounds a text's statements: notices, captions, references, thanks and pointers to other parts."""

import re

_NUMBERED = r"fig(?:ure|s?\.)?|table|tab\.|abbildung|abb\.|tabelle|listing|algorithm|beispiel|example|exhibit|chart"
CAPTION = re.compile(rf"^[ \t]*(?:{_NUMBERED}) ?[\dIVX][\d.IVX]*(?:[.:]| [–—|-]) .*", re.I | re.M)
OPENINGS = re.compile(
    rf"(?i:(?:{_NUMBERED})\s?[\dIVX]+\b|(?:photo|image|picture|foto|bild|source|quelle|credit|caption)s?(?: \w+)?:"
    r"|(?:editor's note|key ?words|index terms|ccs concepts|general terms|categories and subject|schlagwörter|e-?mail"
    r"|mots[- ]clés|palabras clave|palavras-chave|parole chiave|trefwoorden|tous droits réservés"
    r"|scroll down|read more|click|subscribe|sign up|log in|follow us|share this|contact us|please|klicken|bitte"
    r"|lesen sie|erfahren sie|schauen sie|vielen dank|herzlichen dank|danke|thanks? (?:you|for)"
    r"|abonnieren|melden sie|mehr dazu|weitere informationen|for (?:more|further) (?:information|details)"
    r"|to cite this|cite as|acm reference|retrieved|posted (?:by|on|in)|correspond(?:ence to|ing author))\b)"
    r"|[$#] |(?:Watch|See|Siehe|Vgl\.) |In:? Proc|In: |\[\d+\]"
    r"|[A-Z][\w'-]+, (?:[A-Z]\.[ -]?){1,3}(?:,|;|&|and |und |et al|\(?(?:19|20)\d\d)"
    r"|(?:[A-Z]\. ?){1,3}[A-Z][\w-]+, (?:and )?[A-Z]\. "
)
_IN_OTHER_SCRIPTS = re.compile(
    r"[图圖図表] ?\d+[ :：.]|(?:그림|표|الشكل|شكل|الجدول|جدول|Рис\.|Рисунок|Таблица) ?\d"
    r"|(?:关键词|關鍵詞|キーワード|责任编辑|来源|來源|出典"
    r"|키워드|주제어|الكلمات المفتاحية|المصدر|Ключевые слова) ?[:：]"
    r"|.{0,40}(?:版权所有|版權所有|無断転載|무단 ?전재|جميع الحقوق محفوظة|Все права защищены)"
)

# Each pattern is tried only on sentences that hold one of its words, which few do.
_SIGNS = {
    "cookie cookies": r"\b(?:we|wir|our|unsere?|(?:this|diese) (?:web ?)?(?:site|seite|page)) (?:\w+ ){0,3}"
    r"(?:use|uses|verwende[nt]|nutz(?:en|t)|benutz(?:en|t)|setz(?:en|t)|cookies)\b"
    r"|\b(?:you|your|ihre?[mnr]?|akzeptier\w+|zustimm\w+|einverstanden|accept|consent to)\b"
    r"|cookie.(?:polic|sett|einst)",
    "javascript browser": r"\b(?:enable|aktivier\w+|upgrade|update) (?:\w+ ){0,2}(?:javascript|browser)"
    r"|javascript (?:is|ist) (?:\w+ )?(?:dis|de|not|nicht)|(?:your|ihr) browser (?:does not|is|unterstützt)",
    "newsletter": r"\b(?:our|unser\w*) (?:\w+ ){0,2}newsletter|sign up|subscri|abonn|anmeld",
    "privacy terms datenschutzerklärung impressum nutzungsbedingungen": r"\bimpressum|(?:our|unsere\w?) "
    r"(?:privacy policy|terms|datenschutzerklärung|nutzungsbedingungen)|you (?:agree|accept)",
    "permission copies copyright copyrights reserved licensed lizenziert lizenz redistributed": r"permission to make"
    r"|copies (?:are not made|bear)|to copy otherwise|copyrights? (?:for|held|is held)|with credit is|rights reserved"
    r"|request permissions|licensed (?:under|to)|steht unter .*lizenz|lizenziert unter|may not be .*redistributed",
    "supported funded thank thanks grateful acknowledge danken dank gefördert contributed": r"\b(?:work|research|study"
    r"|project) (?:\w+ ){1,4}(?:supported|funded) (?:\w+ ){0,2}by|\b(?:we|authors?|i) (?:\w+ ){0,4}(?:thank|grateful"
    r"|acknowledge)|wir danken|(?:ich|wir) .*\bdanken|dank (?:gilt|geht|an)|contributed (?:equally|to this report)",
    "pictured courtesy getty": r"\(pictured|pictured (?:above|below|here|left|right)|courtesy of|getty images",
    "pp vol doi isbn issn proceedings hrsg eds arxiv": r"\bpp\. ?\d|\bvol\. ?\d|\bdoi[:.]|\bis[bs]n\b|\bin proceedings"
    r"|\((?:hrsg|eds?)\.|arxiv(?::| preprint)",
    "http https www mailto": r"https?:|www\.|mailto:",
    "figure fig table section abbildung abb tabelle abschnitt": rf"(?<!\()\b(?:{_NUMBERED}|section|abschnitt) ?\d",
    "organized organised structured gegliedert": r"(?:organi[sz]ed|structured) as follows|wie folgt gegliedert",
}
_PATTERNS = {word: re.compile(pattern, re.I) for words, pattern in _SIGNS.items() for word in words.split()}
_SUSPECT = frozenset(_PATTERNS)


def is_furniture(sentence: str, words: list[str]) -> bool:
    """Tell whether a sentence, given with its words in lower case, is about the page rather than its subject."""
    if OPENINGS.match(sentence) or (not sentence.isascii() and _IN_OTHER_SCRIPTS.match(sentence)):
        return True
    return any(_PATTERNS[word].search(sentence) for word in _SUSPECT & set(words))
