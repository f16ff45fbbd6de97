"""Finding a map's candidate topics, to teach with."""

from dataclasses import replace

from conspectus.api import recipes
from conspectus.api.web import building, classrooms
from conspectus.api.web.task import Task
from conspectus.errors import InputError
from conspectus.maps.building import Draft
from conspectus.maps.recipe import Recipe
from conspectus.parallel import one_thread

MOST_DOCUMENTS = 1_000  # A larger map is taught on a sample, or a choice would take too long.


def run(task: Task) -> None:
    """The candidates come from the map's recipe."""
    stored = task.workspace.maps.load(str(task.map_id))
    every = stored.data.documents
    sample = replace(every, documents=every.documents[:: 1 + (len(every) - 1) // MOST_DOCUMENTS or 1])
    saved = recipes.for_filing(Recipe.of(building.with_recipe(stored, task.offer)))
    recipe = recipes.followed(saved, {"model": None}, task.offered(stored))
    with one_thread(), recipes.opened(recipe.knowledge, recipe.only_knowledge) as source:
        draft = Draft.of(sample, recipes.reader_of(recipe, sample), source, recipe.only_knowledge)
    if draft.graph is None:
        raise InputError("These documents have no candidate topics to choose from. Add more documents first.")
    graph = classrooms.packed(draft.graph)
    with task.finishing():
        task.workspace.lessons.open(stored.id, [draft.graph.names, [[id_] for id_ in draft.corpus.ids]], graph)
