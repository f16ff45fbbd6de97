"""French."""

import re

from conspectus.text.languages.romance import Romance


class French(Romance):
    names = ("french", "français", "francais")
    conjunction = "et"
    cuts_words = True
    links = frozenset({"de", "d'", "du", "des"})
    articles = frozenset({"la", "l'"})
    clitic = re.compile(r"-(?:t-)?(?:ils?|elles?|on|je|tu|[nv]ous|[mt]oi|ce|les?|la|lui|leur|y|en|ci|là)$")
    clash = re.compile(r"(?:ion|té|[ae]n[cs]e|ure|ie)s? (?!vidéo|radio|web)\w+[^es]s?$")
    plurals = (("s", ""), ("aux", "al"), ("aux", "ail"), ("x", ""))


LANGUAGE = French
