"""What picks a map's topics from the graph, in order."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from conspectus.errors import InputError
from conspectus.files import PathLike

if TYPE_CHECKING:
    from conspectus.maps.graph import TopicGraph

Selector = Callable[["TopicGraph", int], list[int]]
"""Returns the rows of at most so many topics, of which no two are rivals."""

SELECTORS: Mapping[str, str] = {
    "learned": "a ranker trained on people's subjects",
    "coverage": "the topic that places the most documents",
    "spectral": "labelled spectral clustering",
}


def load_selector(name: str, model: PathLike | None = None) -> Selector:
    """Return the selector of that name. Each is the function `select` of its module, or a trained model's method."""
    if name not in SELECTORS:
        raise InputError(f"Unknown selector {name!r}. Choose one of: {', '.join(SELECTORS)}.")
    if model is not None and name != "learned":
        raise InputError(f"The {name} selector uses no model. Leave out either the model or the selector.")
    module = import_module(f"{__name__}.{name}")
    selector: Selector = module.LearnedSelector.load(model).select if name == "learned" else module.select
    return selector
