"""What a person may change in a map."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from conspectus.errors import InputError
from conspectus.knowledge.backbone import Backbone
from conspectus.knowledge.backbone.tables import credit_of
from conspectus.labels.facts import Facts
from conspectus.labels.kinds import told
from conspectus.maps.assembly import topic_id
from conspectus.maps.editing.filing import gathered, restated
from conspectus.maps.editing.record import KEY, corrections_of
from conspectus.maps.editing.sheet import Sheet, name_key
from conspectus.maps.reader import Reader
from conspectus.text.mentions import mentioning
from conspectus.topics import BY_HAND, MapData, Topic, holding

MOST_TOPICS = 400


def corrected(topic_map: MapData, correction: Mapping[str, Any], reader: Callable[[], Reader]) -> tuple[MapData, str]:
    """Return the map after a correction, and what was done in words.

    The correction's `kind` names a method of Editor, and its other keys are that method's arguments. Only a
    new topic needs the `reader`.
    """
    editor, arguments = Editor(topic_map, reader), {key: value for key, value in correction.items() if key != "kind"}
    done: str = getattr(editor, correction["kind"])(**arguments)
    return replace(topic_map, topics=editor.sheet.finished(), extra={**topic_map.extra, KEY: editor.log}), done


class Editor:
    """Each public method is one kind of correction. Topics and documents are given by id."""

    def __init__(self, topic_map: MapData, reader: Callable[[], Reader]) -> None:
        self.reader = reader
        self.documents = {document.id: document for document in topic_map.documents}
        self.sheet, self.log = Sheet(topic_map.topics), corrections_of(topic_map)

    def rename(self, topic: str, name: str) -> str:
        """The old name becomes the first runner-up, and stays the term by which documents are filed."""
        old, name = self.sheet[topic], self._free(name, topic)
        others = [{"text": old.name, "confidence": old.confidence}, *old.extra.get("runners_up", ())]
        extra = {**old.extra, "runners_up": [other for other in others if other["text"] != name]}
        renamed = any(one["kind"] == "rename" and one["topic"] == topic for one in self.log)
        term = {"kind": "term", "text": old.name}
        evidence = old.evidence if renamed else (term, *(item for item in old.evidence if item != term))
        self.sheet.topics[topic] = _called(replace(old, confidence=None, evidence=evidence, extra=extra), name)
        self.sheet.memberships[topic] = restated(self.sheet.memberships[topic], (name, *old.names[1:]), self.documents)
        self._note("rename", topic, was=old.name)
        return f"Renamed “{old.name}” to “{name}”"

    def merge(self, topic: str, into: str) -> str:
        """The merged topic has the name of `into`, and its place unless `topic` was above it."""
        sheet, gone, kept = self.sheet, self.sheet[topic], self.sheet[into]
        if topic == into:
            raise InputError("A topic cannot be merged with itself. Choose another.")
        self._note("merge", topic, into=into, was=gone.name, documents=list(gone.documents))
        if topic in sheet.above(into):
            sheet.broader[into] = set(sheet.broader[topic])
        sheet.memberships[into] = sheet.memberships[topic] | {
            id_: own
            for id_, own in sheet.memberships[into].items()
            if own.reason != "narrower" or id_ not in gone.memberships
        }
        sheet.documents[into] |= sheet.documents[topic]
        self._relocate(topic, {into})
        sheet.put(into, sheet.documents[into])
        first, last = sorted(map(sheet.order.index, (topic, into)))
        sheet.order[first], sheet.order[last] = into, topic
        sheet.delete(topic)
        aliases = tuple(dict.fromkeys((*kept.aliases, gone.name, *gone.aliases)))
        sheet.topics[into] = replace(kept, aliases=aliases)
        if gone.includes:
            includes = list(dict.fromkeys(kept.includes + gone.includes))
            sheet.topics[into] = replace(sheet[into], extra={**kept.extra, "includes": includes})
        sheet.memberships[into] = restated(sheet.memberships[into], sheet[into].names, self.documents)
        self._accept(into)
        return f"Merged “{gone.name}” into “{kept.name}”"

    def remove(self, topic: str) -> str:
        """Its narrower topics move up, and its documents stay in their other topics, unless only for its sake."""
        sheet, gone = self.sheet, self.sheet[topic]
        self._note("remove", topic, was=gone.name, documents=list(gone.documents))
        sheet.remove(topic)
        return f"Removed “{gone.name}”"

    def move(self, topic: str, under: str | None) -> str:
        """With no broader topic, it goes to the top."""
        moved, upper = self.sheet[topic], None if under is None else self.sheet[under]
        if upper and (upper is moved or topic in self.sheet.above(upper.id)):
            raise InputError(f"“{moved.name}” cannot go under itself or one of its narrower topics. Move that first.")
        self._note("move", topic, under=under)
        self._relocate(topic, {upper.id} if upper else set())
        return f"Moved “{moved.name}” " + (f"under “{upper.name}”" if upper else "to the top")

    def add(self, names: Sequence[str], under: str | None = None) -> str:
        """The new topics come first in the slider's order. Under a topic, they take only documents of that one."""
        names = list({name_key(name): self._free(name) for name in names}.values())
        if len(self.sheet.order) + len(names) > MOST_TOPICS:
            raise InputError(f"A map can hold {MOST_TOPICS} topics. Add fewer, or remove some first.")
        ids = list(self.documents if under is None else self.sheet[under].documents)
        found = gathered(names, [self.documents[id_] for id_ in ids], self.reader()) if ids else [{} for _ in names]
        for position, (name, memberships) in enumerate(zip(names, found, strict=True)):
            topic = holding(Topic(self._new_id(name), name, (), kind=_kind(name)), memberships)
            self.sheet.insert(topic, position)
            if under is not None:
                self.sheet.link(under, topic.id)
            self._note("add", topic.id, under=under)
        size = len({id_ for memberships in found for id_ in memberships})
        what = f"“{names[0]}”" if len(names) == 1 else f"{len(names)} topics"
        return f"Added {what} with {size:,} document{'' if size == 1 else 's'}"

    def keep(self, topic: str) -> str:
        """Accept a proposed topic."""
        self._note("keep", self.sheet[topic].id)
        return f"Kept “{self.sheet[topic].name}”"

    def include(self, topic: str, document: str) -> str:
        """The document goes into the broader topics too."""
        self.sheet.memberships[self.sheet[topic].id][self._known(document)] = BY_HAND
        self.sheet.put(topic, {document})
        self._note("include", topic, document=document)
        return f"Put a document into “{self.sheet[topic].name}”"

    def exclude(self, topic: str, document: str) -> str:
        """The document leaves the narrower topics too."""
        self.sheet.take(self.sheet[topic].id, {self._known(document)})
        self._note("exclude", topic, document=document)
        return f"Took a document out of “{self.sheet[topic].name}”"

    def _relocate(self, topic: str, broader: set[str]) -> None:
        """A topic that it leaves gives up its documents, unless they name that one or have another reason to stay."""
        sheet, before = self.sheet, self.sheet.above(topic)
        sheet.broader[topic] = set()
        for upper in broader:
            sheet.link(upper, topic)
        own = [self.documents[id_] for id_ in sorted(sheet.documents[topic])]
        for upper in sorted(before - sheet.above(topic), key=lambda id_: len(sheet.below(id_))):
            self._give_up(upper, sheet.documents[topic] - mentioning((sheet[upper].name, *sheet[upper].aliases), own))

    def _give_up(self, topic: str, documents: set[str]) -> None:
        by_hand = {one["document"] for one in self.log if one["kind"] == "include" and one["topic"] == topic}
        staying = by_hand.union(*(self.sheet.documents[lower] for lower in self.sheet.below(topic)))
        self.sheet.documents[topic] -= documents - staying

    def _note(self, kind: str, topic: str, **details: Any) -> None:
        self.log.append({"kind": kind, "topic": topic, **details})
        self._accept(topic)

    def _accept(self, topic: str) -> None:
        own = self.sheet[topic]
        self.sheet.topics[topic] = replace(own, extra={k: v for k, v in own.extra.items() if k != "proposed"})

    def _free(self, name: str, but: str | None = None) -> str:
        if not (name := " ".join(name.split())):
            raise InputError("A topic needs a name.")
        for other in self.sheet.topics.values():
            if other.id != but and name_key(other.name) == name_key(name):
                raise InputError(f"The map already has a topic “{other.name}”. Use that one, or choose another name.")
        return name

    def _new_id(self, name: str) -> str:
        used = {*self.sheet.topics, *(one.get("topic") for one in self.log)}
        return next(id_ for n in count() if (id_ := topic_id(["added", name_key(name), str(n)])) not in used)

    def _known(self, document: str) -> str:
        if document not in self.documents:
            raise InputError("This map has no such document.")
        return document


def _called(topic: Topic, name: str) -> Topic:
    """Return the topic under another name. It stays a concept of the backbone only if that has this name too."""
    if topic.uri and topic.uri in {one.uri for one in Backbone().meanings([name])[0]}:
        return replace(topic, name=name)
    if credit_of(topic.uri):
        evidence = tuple(one for one in topic.evidence if not isinstance(one, dict) or one.get("uri") != topic.uri)
        extra = {key: value for key, value in topic.extra.items() if key != "credit"}
        topic = replace(topic, uri=None, evidence=evidence, extra=extra)
    return replace(topic, name=name, kind=_kind(name))


def _kind(name: str) -> str | None:
    return told(Facts([name]))[0]
