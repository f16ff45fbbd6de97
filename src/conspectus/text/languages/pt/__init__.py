"""Portuguese."""

import re

from conspectus.text.languages.romance import Romance


class Portuguese(Romance):
    names = ("portuguese", "português", "portugues")
    conjunction = "e"
    links = frozenset({"de", "do", "da", "dos", "das"})
    clitic = re.compile(r"-(?:se|me|te|[nv]os|lhes?|[ln]?[oa]s?)$")
    plurals = (("ões", "ão"), ("ães", "ão"), ("ais", "al"), ("éis", "el"), ("eis", "el"), ("óis", "ol"), ("ns", "m"),
               ("res", "r"), ("zes", "z"), ("s", ""), ("is", "il"), ("es", ""), ("eses", "ês"))  # fmt: skip


LANGUAGE = Portuguese
