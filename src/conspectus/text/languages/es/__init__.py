"""Spanish."""

import re
from types import MappingProxyType

from conspectus.text.languages.romance import Romance


class Spanish(Romance):
    names = ("spanish", "español", "espanol")
    denials = frozenset({"no", "ningún", "ninguna", "nada", "sin"})
    conjunction = "y"
    links = frozenset({"de", "del"})
    articles = frozenset({"la", "las", "los"})
    verb = re.compile(r"(?:[aei]r|[aá]ndo|[eé]ndo)(?:se|me|te|nos|l[aeo]s?)$|(?:aron|ieron|aban|[aei]rán?|ían|iendo)$")
    conjugations = (("a", "ar"), ("an", "ar"), ("e", "er"), ("e", "ir"), ("e", "ar"), ("en", "er"), ("en", "ir"),
                    ("en", "ar"), ("ó", "ar"), ("é", "ar"), ("aba", "ar"), ("amos", "ar"))  # fmt: skip
    noun_genders = MappingProxyType({"f": "(?<![mt])as?|[cs]i[oó]n(?:es)?|dad(?:es)?", "m": "os?"})
    adjective_genders = MappingProxyType({"f": "(?:[ai]d|iv|os|ic|an|in)as?", "m": "os?"})
    plurals = (("ones", "ón"), ("ces", "z"), ("les", "l"), ("ores", "or"), ("des", "d"), ("s", ""), ("es", ""),
               ("eses", "és"), ("anes", "án"))  # fmt: skip

    def joined(self, first: str, second: str) -> str:
        return f"{first} e {second}" if re.match("(?i)h?[ií](?![aeo])", second) else super().joined(first, second)


LANGUAGE = Spanish
