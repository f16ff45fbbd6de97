"""Spanish."""

import re

from conspectus.text.languages.romance import Romance


class Spanish(Romance):
    names = ("spanish", "español", "espanol")
    conjunction = "y"
    links = frozenset({"de", "del"})
    articles = frozenset({"la", "las", "los"})
    clitic = re.compile(r"(?:[aei]r|[aá]ndo|[eé]ndo)(?:se|me|te|nos|l[aeo]s?)$")
    plurals = (("ones", "ón"), ("ces", "z"), ("les", "l"), ("ores", "or"), ("des", "d"), ("s", ""), ("es", ""),
               ("eses", "és"), ("anes", "án"))  # fmt: skip

    def joined(self, first: str, second: str) -> str:
        return f"{first} e {second}" if re.match("(?i)h?[ií](?![aeo])", second) else super().joined(first, second)


LANGUAGE = Spanish
