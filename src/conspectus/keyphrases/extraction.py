"""Giving documents their keyphrases."""

from collections.abc import Iterable, Iterator

from conspectus.errors import InputError
from conspectus.keyphrases.candidates.batch import batches
from conspectus.keyphrases.candidates.finder import Finder
from conspectus.keyphrases.model import Model, probabilities
from conspectus.keyphrases.selection import Keyphrase, select
from conspectus.keyphrases.settings import Settings
from conspectus.text.analysis import Analysis


def extract(analyses: Iterable[Analysis], model: Model, settings: Settings) -> Iterator[list[Keyphrase]]:
    """Yield each document's keyphrases, best first, holding only a batch of analyses at a time."""
    vocabulary = settings.vocabulary or model.vocabulary
    if settings.only_vocabulary and not vocabulary:
        raise InputError("There is no vocabulary to keep to. Give one with --vocabulary.")
    finders: dict[str, Finder] = {}
    for batch in batches(analyses):
        if (language := batch.language) not in finders:
            preferred = settings.preferences.preferred
            finders[language] = Finder(language, model.probes.get(language), model.memory, vocabulary, preferred)
        table = finders[language].table(batch, settings.max_words == 1)
        yield from select(table, probabilities(model.forest, table.matrix(model.features)), model, settings)
