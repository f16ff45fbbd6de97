"""French."""

import re
from types import MappingProxyType

from conspectus.text.languages.romance import Romance


class French(Romance):
    names = ("french", "français", "francais")
    denials = frozenset({"pas", "aucun", "aucune", "rien", "sans"})
    conjunction = "et"
    cuts_words = True
    links = frozenset({"de", "d'", "du", "des"})
    articles = frozenset({"la", "l'"})
    verb = re.compile(
        r"-(?:t-)?(?:ils?|elles?|on|je|tu|[nv]ous|[mt]oi|ce|les?|la|lui|leur|y|en|ci|là)$|(?:aient|èrent|[ei]ront|erait)$"
    )
    conjugations = (("e", "er"), ("ent", "er"), ("ait", "er"), ("ez", "er"), ("era", "er"), ("it", "ir"))
    noun_genders = MappingProxyType(
        {
            "f": "(?:[tsxg]ion|ité|[rn]té|[ae]n[cs]e|ure|ie|ette|esse)s?",
            "m": "(?:ment|age|isme|eau|teur|ier|al|at)[sx]?",
        }
    )
    adjective_genders = MappingProxyType(
        {"f": "(?:euse|ive|ée|enne|elle|ale|aise|ière|ante)s?", "m": "[^esxob]s?|[ae]ux"}
    )
    plurals = (("s", ""), ("aux", "al"), ("aux", "ail"), ("x", ""))


LANGUAGE = French
