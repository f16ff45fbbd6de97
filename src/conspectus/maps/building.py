"""From a collection to its map: the steps, in order.

    read and encode -> candidates -> members -> nesting -> selection -> map

Topics are found in a sample, which is the whole of any but a large collection. The rest is read meanwhile, and
judged as the sample was.
"""

import logging
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from conspectus.data.documents import Collection, Document
from conspectus.data.topics import Topic, holding
from conspectus.knowledge import Knowledge
from conspectus.labels import judging
from conspectus.labels.naming import Name
from conspectus.labels.terms import Terms
from conspectus.maps import assembly, inner, layout
from conspectus.maps.bounds import sample_size
from conspectus.maps.builtin.graph import Field, topic_graph
from conspectus.maps.corpus import Corpus, ordered
from conspectus.maps.describing import Descriptions, central
from conspectus.maps.directory import brief, without_title
from conspectus.maps.graph import Members, TopicGraph
from conspectus.maps.membership import judge
from conspectus.maps.membership.examples import Examples
from conspectus.maps.mixing import tell_of_names, with_languages
from conspectus.maps.points import Points
from conspectus.maps.reader import Reader
from conspectus.maps.recipe import Recipe
from conspectus.maps.selectors import Selector
from conspectus.maps.steering import Steering, beside
from conspectus.summaries.in_maps import topic_sentences
from conspectus.text import languages
from conspectus.work import collector, progress

log = logging.getLogger(__name__)

USUAL_TOPICS, USUAL_IF_LARGE = 30, 60
DOCUMENTS_PER_TOPIC = 3
FIRM = 0.7  # A document that scores this is not given up to fit a topic below another.


def build(
    collection: Collection,
    reader: Reader,
    selector: Selector,
    recipe: Recipe,
    knowledge: Knowledge | None = None,
    is_outline: bool = False,
) -> tuple[tuple[Topic, ...], Collection, str, Points | None]:
    """Return the topics, the documents with their keyphrases and summaries, the names' language, and the points.

    An outline has the same topics, but no keyphrases, summaries, points or inner maps.
    """
    if reader.is_directory:
        collection = replace(collection, documents=tuple(replace(one, title=brief(one).title) for one in collection))
    documents, size = ordered(collection), sample_size(len(collection))
    reader = reader.suited_to(documents[:size])
    usual = USUAL_IF_LARGE if documents[size:] else min(USUAL_TOPICS, max(size // DOCUMENTS_PER_TOPIC, 3))
    with reader.reading(documents[size:], describing=not is_outline) as batches:
        draft = Draft.of_ordered(documents, collection.title, reader, knowledge, recipe, is_outline)
        chosen = [] if recipe.only_given else draft.choose(selector, max(recipe.topics or 0, usual), bool(recipe.given))
        corpus = Corpus.joined(chain([draft.corpus], batches))
    languages.warn_of_unsupported([one.language for one in corpus.descriptions])
    descriptions = Descriptions(corpus.ids, corpus.descriptions)
    count = len(chosen) if recipe.given and recipe.topics else recipe.topics or (usual if documents[size:] else None)
    topics, members = draft.topics(chosen, usual, count, corpus, descriptions)
    if recipe.given:
        given, held = draft.given_topics(Steering(recipe.given, documents, draft.examples), corpus, descriptions)
        topics, members = beside(given, topics), np.concatenate([held, members])
        topics = assembly.prefix(topics, max(recipe.topics or len(topics), len(given)))
    language = draft.examples.language
    del draft  # That of a large collection takes 200 MB.
    collector.hand_back()
    points = None if is_outline else layout.laid_out(corpus, members, [one.id for one in collection])
    if documents[size:] and not (is_outline or recipe.only_knowledge or recipe.only_given):
        topics = inner.Opener(corpus, descriptions, reader.encoder, language).opened(topics)
    del corpus
    collector.hand_back()
    described = replace(collection, documents=descriptions.given_to(collection))
    codes = [descriptions.all[descriptions.rows[one.id]].language for one in collection]
    return topics, with_languages(described, codes), language, points


@dataclass(frozen=True)
class Draft:
    """All that is known of a sample before topics are selected."""

    corpus: Corpus
    terms: Terms
    examples: Examples
    field: Field | None
    credit: str = ""

    @classmethod
    def of(
        cls, collection: Collection, reader: Reader, knowledge: Knowledge | None = None, only_knowledge: bool = False
    ) -> "Draft":
        """Return the draft of a collection's map."""
        documents = ordered(collection)
        reader = reader.suited_to(documents[: sample_size(len(documents))])
        return cls.of_ordered(
            documents, collection.title, reader, knowledge, Recipe(only_knowledge=only_knowledge), is_outline=False
        )

    @classmethod
    def of_ordered(
        cls,
        documents: list[Document],
        title: str,
        reader: Reader,
        knowledge: Knowledge | None,
        recipe: Recipe,
        is_outline: bool,
    ) -> "Draft":
        """Read the sample that some documents start with, and build its topic graph."""
        corpus = reader.read(documents[: sample_size(len(documents))], describing=not is_outline)
        progress.report("Finding topics")
        terms = reader.terms(corpus, knowledge, recipe.only_knowledge)
        if knowledge and not any(term.linked for term in terms.all):
            log.warning(
                "%s knows none of these documents' subjects. Check its field and language.", knowledge.about.name
            )
        terms = without_title(terms, title) if reader.is_directory else terms
        examples = Examples(corpus.profiles, reader.encoder, reader.language)
        is_enough, is_large = len(terms) and len(corpus) >= DOCUMENTS_PER_TOPIC, len(corpus) < len(documents)
        field = (
            topic_graph(terms, examples, recipe.only_knowledge, is_large)
            if is_enough and not recipe.only_given
            else None
        )
        return cls(corpus, terms, examples, field, knowledge.about.credit if knowledge else "")

    @property
    def graph(self) -> TopicGraph | None:
        """What a selector sees, if there is any candidate."""
        return self.field.graph if self.field else None

    def choose(self, selector: Selector, count: int, has_others: bool = False) -> list[int]:
        """Return the rows of up to `count` candidates, with a warning if the map will have no topics at all."""
        progress.report("Selecting topics")
        chosen = selector(self.graph, count) if self.graph else []
        if not chosen and not has_others:
            log.warning("The map has no topics: %s.", self._why_empty())
        return chosen

    def topics(
        self, chosen: list[int], settled: int, count: int | None, corpus: Corpus, descriptions: Descriptions
    ) -> tuple[tuple[Topic, ...], Members]:
        """Return the first `count` of the chosen candidates as topics of a corpus that starts with the sample.

        With them come the documents of the first `settled`, which are the same for any count.
        """
        if not self.field or not chosen:
            return (), np.zeros((0, len(corpus)), bool)
        candidates, above = (
            [self.field.candidates[row] for row in chosen],
            self.field.graph.above[np.ix_(chosen, chosen)],
        )
        seeds = np.array([one.seed for one in candidates])
        verdicts = judge(self.examples, [one.spellings + one.includes for one in candidates], seeds, corpus.profiles)
        members, above = assembly.connect(verdicts.members, above, settled, verdicts.scores >= FIRM)
        count = count or assembly.uncrowded(members, above)
        own, language = [self.terms[one.term] for one in candidates[:count]], self.examples.language
        tell_of_names([term.language for term in own], language, self.corpus.profiles.mentions.codes)
        topics = [
            holding(topic, verdicts.memberships(row, members[row], corpus.ids))
            for row, topic in enumerate(assembly.named(own, self.examples.encoder, language, self.credit))
        ]
        sampled, names = members[:count, : len(self.corpus)], [Name((one.term,), one.fit) for one in candidates[:count]]
        topics = judging.judged(self._described(topics, sampled, descriptions), sampled, names, self.terms, corpus.ids)
        return assembly.linked(topics, above[:count, :count]), members[:settled]

    def given_topics(
        self, steering: Steering, corpus: Corpus, descriptions: Descriptions
    ) -> tuple[list[Topic], Members]:
        """Return the user's topics in a corpus that starts with the sample, and their documents."""
        topics = steering.topics(corpus)
        members = np.array([corpus.marks(one.documents) for one in topics])
        sampled = members[:, : len(self.corpus)]
        rows = np.flatnonzero(sampled.any(axis=1)).tolist()
        described = dict(
            zip(rows, self._described([topics[row] for row in rows], sampled[rows], descriptions), strict=True)
        )
        return [described.get(row, one) for row, one in enumerate(topics)], members

    def _described(self, topics: list[Topic], members: Members, descriptions: Descriptions) -> list[Topic]:
        """Give each topic its typical keyphrases, its most central documents and a few sentences."""
        rows, summaries = list(map(np.flatnonzero, members)), [one.summary for one in self.corpus.descriptions]
        vectors = self.corpus.profiles.vectors
        mean = vectors.mean(axis=0)
        sentences = topic_sentences(self.corpus.analyses, summaries, [own.tolist() for own in rows])
        extras = (
            {
                "keyphrases": descriptions.typical(own, topic.name),
                "central": [self.corpus.ids[row] for row in central(own, vectors, mean)],
                "sentences": [quotation._asdict() for quotation in quotations],
            }
            for topic, own, quotations in zip(topics, rows, sentences, strict=True)
        )
        return [replace(topic, extra={**extra, **topic.extra}) for topic, extra in zip(topics, extras, strict=True)]

    def _why_empty(self) -> str:
        texts = len(set(self.corpus.profiles.first_copies().tolist()))
        if texts == 1 < len(self.corpus):
            return "all the documents are copies of one. Give documents that differ"
        if texts < DOCUMENTS_PER_TOPIC:
            return f"it takes at least {DOCUMENTS_PER_TOPIC} different documents to group them. Give more"
        return "no phrase is shared by some of the documents and not by all. Give more documents, or longer texts"
