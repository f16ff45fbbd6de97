"""A field's ontology from a wiki's categories, at once or taught by yes-or-no answers."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from conspectus.errors import InputError
from conspectus.export import ontology as export
from conspectus.files import PathLike
from conspectus.knowledge import Knowledge, open_knowledge
from conspectus.learning.active_dagger import STRATEGIES, ActiveDagger
from conspectus.learning.linear import logistic
from conspectus.ontology.answers import read_answers, save_answer
from conspectus.ontology.assembly import assemble
from conspectus.ontology.categories import Categories
from conspectus.ontology.entities import OntologyData
from conspectus.ontology.model import shipped
from conspectus.ontology.walk import DEEPEST, MOST_CATEGORIES, Walker
from conspectus.text import languages

logger = logging.getLogger(__name__)

EXAMPLES = 5
Answers = Mapping[str, bool | None]


class Ontology(OntologyData):
    """A field's classes and individuals (`entities`), their `links`, and what was left out (`rejections`)."""

    def save(self, path: PathLike, *, format: str | None = None) -> None:
        """Write it as the suffix says: .ttl (OWL, or SKOS with `format="skos"`), .csv, .html or .pack."""
        export.save(self, path, format)

    def render(self, format: str) -> bytes:
        """Return the content of its file in "owl", "skos", "csv" or "html"."""
        return export.render(self, format)

    def __repr__(self) -> str:
        return f"<Ontology of {self.root}: {len(self.entities):,} entities, {len(self.links):,} links>"


@dataclass(frozen=True)
class Question:
    """Does `category` belong to the field? `path` leads to it from the root, and the model says yes with `chance`.

    `examples` are some of its subcategories and articles.
    """

    category: str
    path: tuple[str, ...]
    chance: float
    examples: tuple[str, ...]
    uri: str | None


class OntologySession:
    """Teaches the model one field, a question at a time. Use it from one thread at a time.

        with OntologySession("Computing", "enwiki.pack", answers="answers.csv") as session:
            while not session.settled and (question := session.next_question()):
                session.answer(question.category, ask_someone(question))
            session.ontology().save("computing.ttl")

    `answers` is a CSV file, which is replayed if it exists and gains each new answer at once. Or it is a mapping from
    category to True, False or None, and then the caller keeps `session.answers`. The same answers give the same
    ontology. `strategy` chooses the questions: margin, frontier, latest, first-mistake or random. `max_requests` caps
    what a live wiki is asked. Knowledge that is passed in open stays open.
    """

    def __init__(
        self,
        root: str,
        knowledge: PathLike | Knowledge,
        *,
        answers: PathLike | Answers | None = None,
        strategy: str = "margin",
        max_depth: int = DEEPEST,
        max_categories: int = MOST_CATEGORIES,
        max_requests: int | None = None,
    ) -> None:
        _check(knowledge, strategy, max_depth, max_categories)
        self._file = None if isinstance(answers, Mapping) else answers
        self._borrowed = isinstance(knowledge, Knowledge)
        opened = (
            knowledge if isinstance(knowledge, Knowledge) else open_knowledge(knowledge, most_requests=max_requests)
        )
        self._categories = Categories(opened)
        try:
            self.root = self._categories.find_root(root)
            given = self._spelled(read_answers(self._file, self.root) if self._file else _mapping(answers))
            walker = Walker(self._categories, self.root, shipped().relevance, deepest=max_depth, most=max_categories)
        except BaseException:
            self.close()
            raise
        self._learner = ActiveDagger(walker, given, strategy=strategy)
        if not languages.get(opened.about.language).has_models:
            logger.warning("The models know English titles only, so expect many mistakes on %s.", opened.about.name)

    @property
    def answers(self) -> dict[str, bool | None]:
        """The answers so far, by category. None is a skipped question."""
        return dict(self._learner.answers)

    @property
    def settled(self) -> bool:
        """Whether the model has foreseen so many answers in a row that more are unlikely to help."""
        return self._learner.settled

    def next_question(self) -> Question | None:
        """Return the question to put now, the same until an answer comes; None when every category has had one."""
        if not (asked := self._learner.question()):
            return None
        walk, place = asked
        [category] = self._categories.read([walk.actions[place]], members=True)
        examples = tuple(dict.fromkeys(category.children[: EXAMPLES - 2] + category.articles + category.children))
        chance = round(float(logistic(walk.odds)[place]), 3)
        return Question(walk.actions[place], walk.paths[place].names(), chance, examples[:EXAMPLES], category.uri)

    def answer(self, category: str, relevant: bool | None) -> None:
        """Say whether any category, asked about or not, belongs to the field. None skips it, or undoes an answer."""
        name = self._categories.find(category)
        if name == self.root:
            raise InputError(f"{name} is the root, which always belongs to its field.")
        relevant = _mapping({name: relevant})[name]
        if self._file:
            save_answer(self._file, self.root, name, relevant)
        self._learner.answer(name, relevant)

    def ontology(self) -> Ontology:
        """Return the ontology after the answers so far."""
        walk = self._learner.trajectory()
        if len(walk.kept()) >= walk.walker.most:
            logger.warning("Stopped at %s categories. Raise --max-categories for more.", f"{walk.walker.most:,}")
        return Ontology(**vars(assemble(walk, shipped(), self._learner.answers)))

    def close(self) -> None:
        """Let go of the knowledge."""
        if not self._borrowed:
            self._categories.knowledge.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _spelled(self, answers: Answers) -> dict[str, bool | None]:
        names = self._categories.spelled(answers)
        if unknown := [name for name in answers if name not in names]:
            logger.warning("No category has the name in %d of the answers: %s.", len(unknown), "; ".join(unknown[:5]))
        return {names[name]: answer for name, answer in answers.items() if names.get(name, self.root) != self.root}


def build_ontology(
    root: str,
    knowledge: PathLike | Knowledge,
    *,
    answers: PathLike | Answers | None = None,
    max_depth: int = DEEPEST,
    max_categories: int = MOST_CATEGORIES,
    max_requests: int | None = None,
) -> Ontology:
    """Return the ontology of the field below the category `root`. The arguments are those of `OntologySession`."""
    if answers is not None and not isinstance(answers, Mapping) and not Path(answers).exists():
        raise InputError(f"Cannot read the answers in {answers}: there is no such file.")
    with OntologySession(
        root, knowledge, answers=answers, max_depth=max_depth, max_categories=max_categories, max_requests=max_requests
    ) as session:
        if answers and not session.answers:
            logger.warning("None of the answers is about %s.", session.root)
        return session.ontology()


def _check(knowledge: object, strategy: str, max_depth: int, max_categories: int) -> None:
    if isinstance(knowledge, str) and knowledge.lower() == "builtin":
        raise InputError("The builtin knowledge has no categories. Give a pack, or wikipedia.")
    if strategy not in STRATEGIES:
        raise InputError(f"{strategy!r} is no way of choosing questions. Use one of {', '.join(STRATEGIES)}.")
    if min(max_depth, max_categories) < 1:
        raise InputError("max_depth and max_categories must be at least 1.")


def _mapping(answers: object) -> dict[str, bool | None]:
    given = dict(answers) if isinstance(answers, Mapping) else {}
    if wrong := [answer for answer in given.values() if answer not in (True, False, None)]:
        raise InputError(f"An answer is True, False or None, and not {wrong[0]!r}.")
    return {name: None if answer is None else bool(answer) for name, answer in given.items()}
