"""BibTeX's entries and fields. Exports break its rules: keys are empty, repeated or hold spaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from conspectus.readers.limits import LONGEST_EXPANSION

# An entry opens a line. Indented or after another, it must look like one, since "{Fe}@C{60}" does not.
OPENING = re.compile(
    r"(?<![^\n})])(?:^(?=@)|[ \t,]{0,40}"
    r"(?=@(?:string|comment|preamble|[a-z_-]+\s*[{(][^={}\n]{0,200},\s*[\w-]+\s*=)))"
    r"@([a-z][a-z_-]*)\s*([{(])",
    re.I | re.M,
)
KEY = re.compile(r"([^,=\n]*(?:=[^,{\"\n]*)?)(?:,|\n|(?=[})]\s*\Z))")
GAP = re.compile(r"(?:[\s,]+|%.*)*+")
NAME = re.compile(r'([^=,{}"\n]++)\s*=\s*')
BARE = {"}": re.compile(r'[^,#{}"\n%]*'), ")": re.compile(r'[^,#{}"\n%)]*')}
JOINT = re.compile(r"\s*#\s*")
FIELD = re.compile(r'^[\s,]{0,40}[\w-]+\s{0,40}=\s*[{"]', re.M)
# BibTeX counts an escaped brace like any other, and exporters disagree on that.
MARKS = (re.compile(r'[\\{}"](?:(?<=\\).)?', re.S), re.compile(r'\\"|[{}"]'))


@dataclass(frozen=True)
class Entry:
    """An entry, with its kind and its fields' names in lower case. Of a broken one, `fault` says what is wrong."""

    line: int
    kind: str
    key: str
    fields: dict[str, str]
    fault: str = ""


def entries(text: str) -> Iterator[Entry]:
    """Yield the entries, with abbreviations filled in. Each is parsed alone, so a broken one spoils no other."""
    strings: dict[str, str] = {}
    line, counted = 1, 0
    for opening, following in pairwise([*OPENING.finditer(text), None]):
        assert opening is not None
        line, counted = line + text.count("\n", counted, opening.start()), opening.start()
        kind, body = opening[1].lower(), text[opening.end() : following.start() if following else None].lstrip()
        if kind in ("comment", "preamble"):
            continue
        key = KEY.match(body) if kind != "string" and not FIELD.match(body) else None
        fields, fault = _parsed(body[key.end() if key else 0 :], "}" if opening[2] == "{" else ")", strings)
        if kind == "string" and not fault:
            strings |= fields
        else:
            yield Entry(line, kind, key[1].strip() if key else "", fields, fault)


def _parsed(body: str, closing: str, strings: dict[str, str]) -> tuple[dict[str, str], str]:
    faults = []
    for marks in MARKS:
        try:
            return _Scanner(body, closing, marks, strings).fields(), ""
        except ValueError as error:
            faults.append(str(error))
    return {}, faults[0]


@dataclass
class _Scanner:
    text: str
    closing: str
    marks: re.Pattern[str]
    strings: dict[str, str]
    at: int = 0

    def fields(self) -> dict[str, str]:
        fields: dict[str, str] = {}
        while self._take(GAP) and not self.text.startswith(self.closing, self.at):
            if not (name := self._take(NAME)):
                is_open = self.at == len(self.text) or self.text.count("{") >= self.text.count("}")
                raise ValueError("unclosed brace" if is_open else "a brace too many, or a field without =")
            key, value = name[1].strip().lower(), self._value()
            fields[key] = f"{fields[key]}; {value}" if key == "keywords" and key in fields else fields.get(key) or value
        if FIELD.search(self.text[self.at + 1 :]):
            raise ValueError("a closing brace too many")
        return fields

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _value(self) -> str:
        parts = [self._part()]
        while self._take(JOINT):
            parts.append(self._part())
        if sum(map(len, parts)) > len(self.text) + LONGEST_EXPANSION:
            raise ValueError(f"abbreviations expand to more than {LONGEST_EXPANSION:,} characters")
        return "".join(parts)

    def _part(self) -> str:
        if not self.text.startswith(("{", '"'), self.at):
            word = found[0].strip() if (found := self._take(BARE[self.closing])) else ""
            return self.strings.get(word.lower(), word)
        start, end, depth = self.at + 1, "}" if self.text[self.at] == "{" else '"', 0
        for mark in self.marks.finditer(self.text, start):
            if mark[0] == end and depth == 0:
                self.at = mark.end()
                return self.text[start : mark.start()]
            depth += (mark[0] == "{") - (mark[0] == "}")
        raise ValueError("unclosed brace" if end == "}" else "unclosed quote")
