"""Portuguese."""

import re
from types import MappingProxyType

from conspectus.text.languages.romance import Romance


class Portuguese(Romance):
    names = ("portuguese", "português", "portugues")
    denials = frozenset({"não", "nenhum", "nenhuma", "nada", "sem"})
    conjunction = "e"
    links = frozenset({"de", "do", "da", "dos", "das"})
    verb = re.compile(r"-(?:se|me|te|[nv]os|lhes?|[ln]?[oa]s?)$|(?:[aei]ram|avam|[aei]rmos|[aei]ssem|[aei]rá|..ou)$")
    conjugations = (("a", "ar"), ("am", "ar"), ("e", "er"), ("e", "ir"), ("e", "ar"), ("em", "er"), ("em", "ir"),
                    ("em", "ar"), ("ei", "ar"), ("esse", "er"), ("erão", "er"), ("arão", "ar"))  # fmt: skip
    noun_genders = MappingProxyType({"f": "(?<![mt])as?|ção|ções|dades?", "m": "(?<!ã)os?"})
    adjective_genders = MappingProxyType({"f": "(?:[ai]d|iv|os|ic|an|in)as?", "m": "os?"})
    plurals = (("ões", "ão"), ("ães", "ão"), ("ais", "al"), ("éis", "el"), ("eis", "el"), ("óis", "ol"), ("ns", "m"),
               ("res", "r"), ("zes", "z"), ("s", ""), ("is", "il"), ("es", ""), ("eses", "ês"))  # fmt: skip


LANGUAGE = Portuguese
