"""Rebuild the models of membership: `python -m benchmarks.training.membership`. The selector builds on them.

A lesson is a topic whose right documents are known, because

- it bears the name of one of people's subjects,
- its seed is much the same as one subject, or as a few together,
- or it names something that the collection lacks, or that comes only later.

A stray belongs to none of them. People gave no subjects as narrow as most technical terms of an abstract. For those
the answer comes from a rule, with the chances that the indexers of the medical collections show.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from benchmarks import subjects as data
from benchmarks.data import MODELS
from conspectus.labels.grounding.fields import is_field
from conspectus.labels.terms import SHORT_TEXT, Terms
from conspectus.learning.linear import logistic
from conspectus.learning.storage import save_model
from conspectus.learning.trees import Forest, fit_forest
from conspectus.maps import membership
from conspectus.maps.builtin.candidates import MOST_TERMS, cluster_candidates, term_candidates
from conspectus.maps.clusters import Tree
from conspectus.maps.corpus import Corpus, ordered
from conspectus.maps.membership.examples import Examples, Standing
from conspectus.maps.membership.signs import FEATURES, RISING, Signs
from conspectus.maps.reader import Reader
from conspectus.maps.scoring import f1_matrix, name_likeness
from conspectus.text.languages.frequencies import zipf
from conspectus.text.mentions import Found
from conspectus.text.phrases import is_filler
from conspectus.text.tokens import label_words
from conspectus.work.parallel import one_thread

NEAR, NEAR_SEVERAL = 0.6, 0.8  # The F1 of a seed with the subjects that it is taken to mean.
USUALLY = 0.6  # A term that this much of a subject says is as good as its name.
TECHNICAL = 3.6  # A Zipf frequency.
IN_TITLE, REPEATED, ONCE = 0.95, 0.75, 0.45
OF_EACH = 3  # Lessons of one kind on one subject.
ABSENT = 8
EVERYDAY = (
    "Roman coins", "Beekeeping", "Pension reform", "Ice hockey", "Wine making", "Baroque music", "Shipwrecks", "Dogs",
    "School meals", "Fishing quotas", "Gothic cathedrals", "Hair care", "House prices", "Car insurance", "Knitting",
    "Parking", "Slavery", "Poetry", "Bridge repair", "Dental implants", "Horse racing", "Tourism", "Cheese", "Forestry",
    "Bronze Age burials", "Noisy neighbours", "Airport security", "Divorce law", "Job interviews", "Printer paper",
    "Stock market crash", "Furniture", "Colonial history", "Sign language courses", "Tomatoes", "Yoga", "Theatre",
)  # fmt: skip
ROWS_KEPT = 0.3  # Of the pairs that nothing much speaks for.
AWAITED_WEIGHT, STRAY_WEIGHT = 5, 4
# At full weight, the searches of Wikipedia teach it to turn away short texts that do not say their topic's name.
WEIGHTS = {"senses": 0.3, "arxiv": 1.0, "mesh": 3.0, "tickets": 1.0, "surveys": 0.5, "sentences": 1.0}


class Case(NamedTuple):
    """A collection as it has been read, with its terms and some strays that come late."""

    labelled: data.Labelled
    corpus: Corpus
    terms: Terms
    reader: Reader
    late: Corpus

    @classmethod
    def of(cls, one: data.Labelled, reader: Reader) -> "Case":
        reader = reader.suited_to(documents := ordered(one.collection))
        corpus = reader.read(documents, describing=False)
        terms = reader.terms(corpus)
        return cls(one, corpus, terms, reader, reader.read(data.strays(one, 9), describing=False))


class Lesson(NamedTuple):
    """A topic, and the chance that each document is about it, or NaN. `kind` says how that is known."""

    kind: tuple[str, int]
    names: Sequence[str]
    seed: np.ndarray
    answer: np.ndarray


def lessons(case: Case, examples: Examples) -> list[Lesson]:
    """Return a few lessons of each kind."""
    found, chance = [*_by_name(case, examples), *_of_candidates(case, examples)], random.Random(0)
    chance.shuffle(found)
    seen = Counter[tuple[str, int]]()
    return [one for one in found if seen.update([one.kind]) or seen[one.kind] <= OF_EACH]


def _by_name(case: Case, examples: Examples) -> Iterator[Lesson]:
    """Topics as a user adds them."""
    one, nothing = case.labelled, np.zeros(len(case.corpus), bool)
    own = {name for other in data.labelled("train") if other.family == one.family for name in other.subjects}
    unlike = ("mesh", "tickets") if one.family == "senses" else ("arxiv", "mesh", "tickets")
    others = {name for other in data.labelled("train") if other.family in unlike for name in other.subjects} - own
    chance, absent = random.Random(f"{one.name} {len(case.corpus)}"), []
    if not any(data.STRAY in id_ for id_ in case.corpus.ids):  # Strays may be about anything.
        absent = chance.sample(sorted(others), ABSENT) + chance.sample(EVERYDAY, ABSENT * (one.family != "senses"))
    absent += chance.sample(data.NON_ANSWERS, 4) if one.family == "tickets" else []
    answers = {name: case.corpus.marks(ids) for name, ids in one.subjects.items() if one.family != "senses"}
    for number, (name, answer) in enumerate((answers | dict.fromkeys(absent, nothing)).items()):
        names = [_heading(name)]
        yield Lesson(("named", number), names, membership.seeds_of(examples, [names])[0], answer)


def _of_candidates(case: Case, examples: Examples) -> Iterator[Lesson]:
    """Topics as a map proposes them."""
    family, terms, names = case.labelled.family, case.terms, list(case.labelled.subjects)
    clusters = np.concatenate([Tree(view).clusters() for view in examples.views()])
    candidates = [*term_candidates(terms, MOST_TERMS), *cluster_candidates(clusters, terms)]
    subjects = np.array([case.corpus.marks(ids) for ids in case.labelled.subjects.values()])
    alike = name_likeness([_plain(one.spellings[0]) for one in candidates], [_plain(name) for name in names])
    near, sizes = f1_matrix(np.array([one.seed for one in candidates]), subjects), subjects.sum(axis=1)
    is_stray = np.array([data.STRAY in id_ for id_ in case.corpus.ids])
    is_empty = np.array([one.document.text in data.NON_ANSWERS for one in case.corpus.analyses])
    for row, one in enumerate(candidates):
        lesson = partial(Lesson, names=one.spellings + one.includes, seed=one.seed)
        best, same, found = near[row].argmax(), alike[row].argmax(), case.corpus.profiles.mentions.find(one.spellings)
        said = subjects @ terms.loosely[[one.term]].toarray()[0] / sizes
        inside = subjects @ one.seed.astype(int) > NEAR * sizes
        named = inside & ((said >= said.max() / 8) | terms[one.term].discipline)
        is_clear = f1_matrix(subjects[inside].any(axis=0)[None], one.seed[None])[0, 0] >= NEAR_SEVERAL
        is_usual = near[row, best] >= NEAR and (alike[row, best] >= 0.5 or (said[best] >= USUALLY and family != "mesh"))
        if alike[row, same] == 1:
            yield lesson((f"same {one.kind}", same), answer=subjects[same])
        elif family in ("arxiv", "mesh") and _is_technical(one.spellings[0]) and not is_usual:
            yield lesson((f"technical {one.kind}", row % 8), answer=_by_rule(found))
        elif family != "mesh" and is_clear and inside.sum() > 1 and (named == inside).all():
            yield lesson(("several", row % 4), answer=subjects[inside].any(axis=0))
        elif near[row, best] >= NEAR and (family != "mesh" or alike[row, best] > 0):
            yield lesson((one.kind, best), answer=subjects[best])
        if one.seed[is_empty].sum() > one.seed.sum() / 2:
            yield lesson(("empty", row % 3), answer=np.zeros(len(is_empty)))
        elif 0 < one.seed[is_stray].sum() < one.seed.sum() / 2:
            yield lesson((f"strays {one.kind}", row % 8), answer=np.full(len(is_stray), np.nan))


def _by_rule(found: Found) -> np.ndarray:
    return np.select([found.title > 0, found.text > 1, found.text > 0], [IN_TITLE, REPEATED, ONCE])


def _heading(subject: str) -> str:
    return " ".join(reversed(subject.split(", "))) if subject.count(", ") == 1 else subject


@cache
def _plain(name: str) -> str:
    return " ".join(word for word in label_words(name) if not is_filler(word, "en")) or name


def _is_technical(name: str) -> bool:
    words = label_words(_plain(name))
    return not is_field(name) and (len(words) > 1 or zipf(words[0], "en") < TECHNICAL)


def rows(case: Case, earlier: Forest | None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return features, answers and weights. With an earlier model, the seeds are the members that it gives."""
    examples = Examples(case.corpus.profiles, case.reader.encoder)
    _, names, seeds, answers = zip(*lessons(case, examples), strict=True)
    signs = Signs(examples, names, np.array(seeds))
    possible, _, features = signs.of(examples.own)
    if earlier:
        possible[possible] = logistic(earlier.score(features)) >= membership.LEAST_SCORE
        signs = Signs(examples, names, possible)
        possible, _, features = signs.of(examples.own)
    is_stray = np.array([data.STRAY in id_ for id_ in case.corpus.ids])
    late = examples.standing(case.late.profiles)
    strays, (awaited, arrived) = signs.of(late)[2], _awaited(case, examples, late)
    wanted = np.concatenate([np.where(is_stray, 0, answers)[possible], np.zeros(len(strays)), arrived])
    features = np.concatenate([features, strays, awaited])
    is_plain = (features[:, [FEATURES.index(name) for name in ("votes", "in_part")]] < 0.1).all(axis=1)
    kept = ~np.isnan(wanted) & (~is_plain | (np.random.default_rng(0).random(len(wanted)) < ROWS_KEPT))
    weight = WEIGHTS[case.labelled.family] * 1_000 / np.sqrt(len(names) * len(examples) * 5_000) * 5
    weights = np.where(is_plain, weight / ROWS_KEPT, weight)
    weights[: possible.sum()] *= np.where(is_stray & np.array(seeds), STRAY_WEIGHT, 1)[possible]
    weights[len(weights) - len(arrived) :] *= AWAITED_WEIGHT
    return features[kept], wanted[kept], weights[kept]


def _awaited(case: Case, examples: Examples, late: Standing) -> tuple[np.ndarray, np.ndarray]:
    """Return the lessons of topics that a user adds for what has yet to come: late strays' subjects and phrases."""
    owns = [[name for name in one.document.fields.get("subjects", ()) if len(name) < 50] for one in case.late.analyses]
    answers = {_heading(name): [name in own for own in owns] for name in sorted(set(chain(*owns)))[::2][:12]}
    for one in case.late.analyses[:12]:
        phrases = (one.words[start:stop] for _, start, stop, opens, closes in one.mentions[:12] if opens and closes)
        if name := next((" ".join(words) for words in phrases if len(words) > 1), ""):
            found = late.profiles.mentions.find([name])
            answers[name] = np.where(found.anywhere & (len(one.words) <= SHORT_TEXT), IN_TITLE, _by_rule(found))
    if not answers:
        return np.zeros((0, len(FEATURES)), np.float32), np.zeros(0)
    possible, _, features = Signs(examples, [[name] for name in answers], np.zeros((len(answers), len(examples)))).of(
        late
    )
    return features, np.array(list(answers.values()), float)[possible]


def fit(parts: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> Forest:
    features, answers, weights = map(np.concatenate, zip(*parts, strict=True))
    rising = [int(name in RISING) for name in FEATURES]
    return fit_forest(features, answers, objective="cross_entropy", trees=150, weights=weights, learning_rate=0.1,
                      min_data_in_leaf=400, feature_fraction=0.5, monotone_constraints=rising)  # fmt: skip


def train(every: Sequence[Case]) -> Forest:
    first = [rows(case, None) for case in every]
    earlier = fit(first)
    return fit([*first, *(rows(case, earlier) for case in every[::2])])


if __name__ == "__main__":
    with one_thread():
        for variants, name in (
            (data.variants, "membership.model"),
            (data.multilingual_variants, membership.MULTILINGUAL),
        ):
            save_model(MODELS / name, membership.KIND, train([Case.of(*pair) for pair in variants()]).to_json())
