"""The part of a knowledge's category graph that has been read so far."""

from collections.abc import Container, Iterable, Sequence

from conspectus.errors import InputError
from conspectus.knowledge import Category, Knowledge
from conspectus.knowledge.wiki import titles

LONGEST_NAME = 255  # MediaWiki's limit.


class Categories:
    """Asks about each category once. One that a capped live wiki no longer describes is known by name alone."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._known: dict[str, Category] = {}
        self._opened: set[str] = set()
        self._listed: set[str] = set()  # As subcategories.

    def __getitem__(self, name: str) -> Category:
        return self._known[name]

    def read(self, names: Sequence[str], *, members: bool) -> list[Category]:
        """Return the categories with their parents, and with their members if asked. The first are read first."""
        done = self._opened if members else self._known
        if new := [name for name in names if name not in done]:
            found = self.knowledge.categories(new, members=members)
            for name in new:
                self._known[name] = found.get(name) or self._known.get(name) or Category(name, "")
                self._listed.update(self._known[name].children)
            self._opened.update(new if members else ())
        return [self._known[name] for name in names]

    def spelled(self, typed: Iterable[str]) -> dict[str, str]:
        """Return the knowledge's own spelling of those names that it has, whatever their letter case."""
        names = {name: plain_name(name) for name in typed if 0 < len(name.strip()) <= LONGEST_NAME}
        exact = {name: name for name in names if name in self._listed}
        found = self.knowledge.categories([bare for name, bare in names.items() if name not in exact], members=False)
        for name, bare in names.items():
            if name not in exact and (spelling := found[bare].name if bare in found else self._recased(bare)):
                exact[name] = spelling
        return exact

    def find(self, typed: str) -> str:
        """Return the name of the category that was typed, or fail with the nearest names."""
        if name := self.spelled([typed]).get(typed):
            return name
        nearest = self.knowledge.nearest_categories(plain_name(typed)[:LONGEST_NAME])
        remedy = f"The nearest names are: {'; '.join(nearest)}." if nearest else "Give the name of a category."
        raise InputError(f"{self.knowledge.about.name} has no category {typed[:LONGEST_NAME]!r}. {remedy}")

    def find_root(self, typed: str) -> str:
        """Return the name of the category that was typed, which must have subcategories."""
        [root] = self.read([name := self.find(typed)], members=True)
        if not root.children:
            remedy = f" Try a broader one: {'; '.join(root.parents[:5])}." if root.parents else ""
            raise InputError(f"Found no subcategories of {name} in {self.knowledge.about.name}.{remedy}")
        return name

    def bridge(self, name: str, ends: Container[str], barred: Container[str], longest: int) -> list[str] | None:
        """Return the fewest categories that lie between one of `ends` and a category below it, or None."""
        level, seen = {name: list[str]()}, {name}
        for _ in range(longest):
            categories = self.read(list(level), members=False)
            above = {p: way for way, own in zip(level.values(), categories, strict=True) for p in own.parents}
            if reached := [way for parent, way in above.items() if parent in ends]:
                return reached[0]
            level = {p: [p, *way] for p, way in above.items() if p not in seen and p not in barred}
            seen.update(level)
        return None

    def _recased(self, name: str) -> str | None:
        same = [near for near in self.knowledge.nearest_categories(name) if near.casefold() == name.casefold()]
        return same[0] if len(same) == 1 else None


def plain_name(name: str) -> str:
    """Return a typed name with spaces for its underscores, and without "Category:"."""
    name = " ".join(name.replace("_", " ").split())
    return name[len(titles.CATEGORY) :].strip() if name.title().startswith(titles.CATEGORY) else name
