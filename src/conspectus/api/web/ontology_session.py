"""An ontology's session as the app keeps it between jobs, while the workspace holds the answers."""

from typing import Any

from conspectus.api.ontology import Answers, OntologySession
from conspectus.learning.active_dagger import ActiveDagger
from conspectus.learning.linear import logistic


class KeptSession(OntologySession):
    """It has read the categories, so the next question need not."""

    def follow(self, answers: Answers, strategy: str) -> None:
        """Have these answers from now on, and no others."""
        if withdrawn := self.answers.keys() - answers.keys():
            before, staying = self._learner, {name: own for name, own in self.answers.items() if name in answers}
            self._learner = ActiveDagger(before.trajectory().walker, staying, strategy=strategy)
            self._learner.agreed = before.agreed[: -len(withdrawn)]
        known = self.answers
        for category, answer in answers.items():
            if (category, answer) not in known.items():
                self.answer(category, answer)

    def answer_named(self, typed: str, relevant: bool | None) -> str:
        """Answer for the category whose name was typed, and return its own spelling."""
        self.answer(name := self._categories.find(typed), relevant)
        return name

    def left_out(self) -> list[dict[str, Any]]:
        """Return the categories that the model left out, first those with which the field is likely to lose most.

        `below` counts the subcategories that are out too. A live wiki is not asked for them.
        """
        walk, refused = self._learner.trajectory(), {name for name, own in self.answers.items() if own is False}
        kept, chances = walk.kept(), logistic(walk.odds).tolist()
        out = {name: place for place, name in enumerate(walk.actions) if name not in kept and name not in refused}
        categories = self._categories.read(list(out), members=not self._categories.knowledge.sparing)
        rows: list[dict[str, Any]] = [
            {
                "category": name,
                "under": walk.paths[place].names()[-2],
                "chance": round(chances[place], 3),
                "below": sum(child not in kept for child in category.children),
            }
            for (name, place), category in zip(out.items(), categories, strict=True)
        ]
        return sorted(rows, key=lambda row: -row["chance"] * (1 + row["below"]))
