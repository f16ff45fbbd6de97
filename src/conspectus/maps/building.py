"""From a collection to its map: the steps, in order."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conspectus import progress
from conspectus.documents import Collection, beside_descriptions
from conspectus.knowledge import Knowledge
from conspectus.labels import judging, naming
from conspectus.labels.collecting import collect_terms
from conspectus.labels.terms import Terms
from conspectus.maps import assembly
from conspectus.maps.builtin.candidates import Candidate
from conspectus.maps.builtin.graph import topic_graph
from conspectus.maps.corpus import Corpus
from conspectus.maps.describing import Descriptions
from conspectus.maps.graph import TopicGraph
from conspectus.maps.selectors import Selector
from conspectus.text.preferences import Preferences
from conspectus.topics import Topic

log = logging.getLogger(__name__)

USUAL_TOPICS = 30
DOCUMENTS_PER_TOPIC = 3


@dataclass(frozen=True)
class Draft:
    """All that is known of a collection before topics are selected. `candidates` are the rows of the graph."""

    collection: Collection
    preferences: Preferences
    corpus: Corpus
    terms: Terms
    graph: TopicGraph | None
    candidates: list[Candidate]
    credit: str = ""

    @classmethod
    def of(
        cls,
        collection: Collection,
        preferences: Preferences,
        language: str | None = None,
        knowledge: Knowledge | None = None,
        only_knowledge: bool = False,
        sample: Corpus | None = None,
    ) -> "Draft":
        """Analyse a collection, unless a sample of it has been, and build its topic graph."""
        corpus = sample or Corpus.of(collection, language)
        progress.report("Finding topics")
        terms = collect_terms(corpus.analyses, preferences, knowledge, only_knowledge)
        if knowledge and not any(term.concept for term in terms.all):
            log.warning(
                "%s knows none of these documents' subjects. Check its field and language.", knowledge.about.name
            )
        graph, candidates = topic_graph(terms, only_knowledge) or (None, [])
        return cls(
            collection, preferences, corpus, terms, graph, candidates, knowledge.about.credit if knowledge else ""
        )

    def usual_count(self) -> int:
        """Return how many topics the map gets unless the user says."""
        return min(USUAL_TOPICS, max(len(self.corpus) // DOCUMENTS_PER_TOPIC, 3))

    def finish(self, selector: Selector, count: int | None = None) -> tuple[tuple[Topic, ...], Collection]:
        """Return the selected topics, and the collection with each document's keyphrases and summary."""
        descriptions, count = Descriptions(self.corpus, self.preferences), count or self.usual_count()
        chosen = self.choose(selector, max(count, self.usual_count()))
        return self.topics(chosen, count, descriptions), with_descriptions(self.collection, descriptions)

    def choose(self, selector: Selector, count: int) -> list[int]:
        """Return the rows of up to `count` candidates, with a warning if there are none."""
        progress.report("Selecting topics")
        chosen = selector(self.graph, count) if self.graph else []
        if not chosen:
            log.warning("The map has no topics: %s.", self._why_empty())
        return chosen

    def topics(self, chosen: Sequence[int], count: int, descriptions: Descriptions) -> tuple[Topic, ...]:
        """Return the first `count` of the chosen candidates as topics."""
        if not self.graph or not chosen:
            return ()
        members, links = assembly.connect(self.graph, chosen, count)
        given = [self.candidates[row].name for row in chosen]
        names = naming.widened(self.graph.covered[list(chosen)], given, self.terms)[:count]
        ids = [assembly.topic_id([self.terms[row].key for row in name.terms]) for name in names]
        spellings = [naming.spelled(name, self.terms) for name in names]
        extras = descriptions.of_topics(members, [text for text, _ in spellings], self.terms.space.contrasts())
        topics = [
            Topic(id_, text, self.corpus.ids_of(own), aliases=aliases, extra=extra)
            for id_, (text, aliases), own, extra in zip(ids, spellings, members, extras, strict=True)
        ]
        topics = judging.judged(topics, members, names, self.terms, [same[0] for same in self.corpus.ids])
        return assembly.linked([self._with_concept(*pair) for pair in zip(topics, names, strict=True)], links)

    def _with_concept(self, topic: Topic, name: naming.Name) -> Topic:
        concept = None if name.terms[1:] else self.terms[name.terms[0]].concept
        if concept is None:
            return topic
        told = {"definition": concept.definition, "credit": self.credit}
        return replace(
            topic, uri=concept.uri, extra={**topic.extra, **{key: text for key, text in told.items() if text}}
        )

    def _why_empty(self) -> str:
        if len(self.corpus) == 1 < len(self.collection):
            return "all the documents are copies of one. Give documents that differ"
        if len(self.corpus) < DOCUMENTS_PER_TOPIC:
            return f"it takes at least {DOCUMENTS_PER_TOPIC} different documents to group them. Give more"
        return "no phrase is shared by some of the documents and not by all. Give more documents, or longer texts"


def with_descriptions(collection: Collection, descriptions: Descriptions) -> Collection:
    """Return the collection with each document's keyphrases and summary."""
    fields = descriptions.of_documents()
    documents = tuple(replace(one, fields=_described(one.fields, fields[one.id])) for one in collection)
    return replace(collection, documents=documents)


def _described(own: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Add the map's fields. Where the input has one of that name, it stays under another, unless a map wrote it."""
    from_a_map = all(name in own for name in new) and all(isinstance(one, dict) for one in own["keyphrases"] or ())
    return {name if from_a_map else beside_descriptions(name): value for name, value in own.items()} | dict(new)
