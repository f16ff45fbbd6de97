"""Rebuild the model that ranks the labels of a list of top terms: `python -m benchmarks.training.lists`.

It learns each label's stem F1 with the name that people gave a subject, from the subject's top words by tf-idf.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from benchmarks.data import MODELS
from benchmarks.training.labels import sorted_documents
from conspectus.data.documents import Document
from conspectus.labels.confidence.likeness import Ballot
from conspectus.labels.confidence.model import Model
from conspectus.labels.lists import candidates, ranking
from conspectus.learning.storage import save_model
from conspectus.learning.trees import fit_forest
from conspectus.maps.scoring import name_likeness

RISING = 7  # So many of the first features can only speak for a label.


def term_lists(documents: Sequence[Document], subjects: np.ndarray) -> list[dict]:
    """Return each subject as a topic tool would: its ten top words by mean tf-idf, and three typical texts."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = np.array([f"{document.title}. {document.text}" for document in documents], object)
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    weights, words = vectorizer.fit_transform(texts), vectorizer.get_feature_names_out()
    return [
        {"terms": words[np.argsort(-own)[:10]], "examples": texts[np.argsort(-(weights @ own) * marks)[:3]]}
        for own, marks in zip(subjects @ weights, subjects, strict=True)
    ]


def main() -> None:
    rows, answers, families = [], [], []
    for family, documents, names, subjects in sorted_documents("train"):
        for name, topic in zip(names, term_lists(documents, subjects), strict=True):
            for examples in ((), topic["examples"]):
                spelled, phrases = candidates.attested(topic["terms"], examples, "en")
                terms = [term for term in spelled if candidates.says_something(term, "en")]
                found = ranking.proposals(terms, phrases, None, "en")
                if family == "senses":  # "Fuel and cell" has the stems of the name, but is none.
                    found = [one for one in found if one.origin != "pair"]
                texts = [one.page.text for one in found]
                rows.append(
                    ranking.features(terms, found, Model.load().rater.chances([Ballot(topic["terms"], texts)])[0])
                )
                answers.append(name_likeness([name], texts)[0])
                families += [family] * len(found)
    counts, slopes = Counter(families), [int(n < RISING) for n in range(rows[0].shape[1])]
    weights = [len(families) / len(counts) / counts[family] for family in families]
    forest = fit_forest(np.concatenate(rows), np.concatenate(answers), objective="l2", trees=120, weights=weights,
                        num_leaves=10, min_data_in_leaf=80, monotone_constraints=slopes)  # fmt: skip
    save_model(MODELS / f"{ranking.KIND}.model", ranking.KIND, forest.to_json())


if __name__ == "__main__":
    main()
