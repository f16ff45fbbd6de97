"""IPTC's own names of its subjects in other languages."""

import re

from benchmarks.backbone import sources
from conspectus.knowledge.backbone.tables import IPTC, SOURCES, TRANSLATIONS
from conspectus.text import languages
from conspectus.text.languages.frequencies import zipf

COLUMNS = {"ar": "ar", "da": "dk", "de": "de", "es": "es", "fr": "fr", "nb": "no-NB", "nn": "no-NN", "pt": "pt-BR",
           "sv": "se", "zh": "zh-Hans"}  # fmt: skip


def write_translations() -> None:
    by_id = sources.iptc_rows()
    TRANSLATIONS.mkdir(exist_ok=True)
    for code, column in COLUMNS.items():
        names = {
            one.names[0]: re.sub(r" ?[(（].*", "", by_id[one.id][f"Name ({column})"]).strip() for one in sources.iptc()
        }
        lines = [f"{english}\t{_running(name, code)}" for english, name in names.items() if name]
        (TRANSLATIONS / f"{code}.tsv").write_text("\n".join([f"# {SOURCES[IPTC].credit}", *lines, ""]), "utf-8")


def _running(name: str, code: str) -> str:
    """Return a name as it stands inside a sentence."""
    first = name.split()[0]
    is_common = first.istitle() and not languages.get(code).capitalises_nouns and zipf(first, code) > 2
    return name[0].lower() + name[1:] if is_common else name
