"""What is known of an address before it is fetched (Henß 4.3.4), gathered over all the links to it."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from conspectus.crawler.bags import Numbers
from conspectus.crawler.graph import Column, Graph
from conspectus.crawler.subject import SAME_PAGE
from conspectus.documents import Document

SEARCH_PAGES = 80
DOUBT = 0.25  # The relevance presumed of pages that nothing is known of.


class Survey:
    """The graph at one moment. Each feature is a number for every node, fetched or not."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.unmet = np.array([not nodes for nodes in graph.namesakes], float)
        self.measures = graph.subject.measure(self.unmet + 0.2)
        self.depth, self.words, self.folder, self.slashes, self.query = graph.nodes.columns()
        self.page_node, self.discovered = graph.pages.columns()
        self.heading, self.is_menu = graph.lists.columns()
        self.show_page, self.show_list = graph.shows.columns()
        self.list, self.node, self.anchor, self.context = graph.links.columns()
        self.nodes, self.lists, self.pages = len(graph.nodes), len(graph.lists), len(graph.pages)
        self.size = _sum(self.list, None, self.lists)

    @cached_property
    def features(self) -> dict[str, Numbers]:
        """The features by name. One that begins with + or - can only raise or lower a link's value."""
        return self._of_words() | self._of_parents() | self._of_neighbours() | self._of_address()

    def scouting(self) -> Numbers:
        """Return how fit each node is for finding where the subject lies: like it, near the start, and among hubs."""
        features = self.features
        fitness = features["+anchor meaning, against the best"] + 0.15 * features["+new links from its list"]
        return fitness - 0.1 * np.minimum(self.depth, 5)

    def lostness(self) -> float:
        """Return, from 0 to 1, how much is still to be found. It fades, since the examples may be from other sites."""
        return float(self.unmet.mean() ** 2 / (1 + (self.pages / SEARCH_PAGES) ** 2))

    def rows(self) -> NDArray[np.float32]:
        """Return the features as a row for each node."""
        return np.array(list(self.features.values()), np.float32).T

    def best_first(self) -> Numbers:
        """Return the classic priority: the likeness of the anchors and the linking pages, averaged over the links."""
        anchors = _sum(self.node, self.measures.snippets["stems"][self.anchor] * self._shown[self.list], self.nodes)
        return (0.25 * anchors + 0.75 * self._from_parents(self.measures.likeness)) / np.maximum(self._parents, 1)

    def _of_words(self) -> dict[str, Numbers]:
        features = {}
        for kind, likeness in self.measures.snippets.items():
            anchors = likeness[self.anchor]
            anchor = np.maximum(self._best(anchors), likeness[self.words])
            features |= {
                f"+anchor {kind}": anchor,
                f"+anchor {kind}, against the best": anchor / max(anchor.max(initial=0), 1e-9),
                f"+context {kind}": self._best(likeness[self.context]),
                f"+heading {kind}": self._best(likeness[self.heading][self.list]),
                f"+list {kind}": self._best((_sum(self.list, anchors, self.lists) / (self.size + 1))[self.list]),
            }
        return features

    def _of_parents(self) -> dict[str, Numbers]:
        relevance, parents = self.likeness, self._parents
        outgoing = self._of_pages(self.size)
        cited = self._of_pages(_sum(self.list, self.example[self.node], self.lists))
        together = self._from_parents(np.minimum(cited, 2))
        return {
            "+parents' relevance": (self._from_parents(relevance) + DOUBT / 2) / (parents + 0.5),
            "+best parent": self._best_parent(relevance),
            "+parents' contrast": self._from_parents(self.measures.contrast) / np.maximum(parents, 1),
            "+parents' votes": self._from_parents(relevance**2 / (outgoing + 5)),
            "+parents' examples": together / (parents + 0.5),
            "+best parent's examples": self._best_parent(cited / (outgoing + 10)),
            "parents": parents,
            "share of pages that link": parents / (self.pages + 3),
            "in menus": _sum(self.node, (self.is_menu * self._shown)[self.list], self.nodes) / np.maximum(parents, 1),
        }

    def _of_neighbours(self) -> dict[str, Numbers]:
        known = self.example.copy()
        known[self.page_node] = 1
        worth = self.example.copy()
        worth[self.page_node] = np.maximum(self.likeness, self.example[self.page_node])
        tried, gained = (_sum(self.list, values[self.node], self.lists) for values in (known, worth))
        examples = _sum(self.list, self.example[self.node], self.lists)
        near_tried, near_gained = self._beside(known[self.node]), self._beside(worth[self.node])
        anchors = self.measures.snippets["contrast"][self.anchor]
        fertility = _sum(self.list, _sum(self.page_node, np.log1p(self.discovered), self.nodes)[self.node], self.lists)
        return {
            "-is an example": self.example,
            "+examples in its list": self._best(examples[self.list]),
            "+share of examples in its list": self._best((examples / (self.size + 2))[self.list]),
            "+new links from its list": self._best(((fertility + 1) / (tried + 1))[self.list]),
            "-tried in its list": _sum(self.node, (tried - gained)[self.list], self.nodes)
            / np.maximum(_sum(self.node, None, self.nodes), 1),
            "examples met": np.full(self.nodes, min(self.example.sum(), 2)),
            "+best list": self._best(((gained + DOUBT) / (tried + 1))[self.list]),
            "+lists": self._pooled(
                (gained / np.sqrt(self.size + 1))[self.list], (tried / np.sqrt(self.size + 1))[self.list]
            ),
            "+neighbours": self._pooled(near_gained, near_tried),
            "+neighbours' anchors": self._best(self._beside(anchors) / (self._beside(np.ones(len(anchors))) + 0.5)),
            "+folder": ((_sum(self.folder, worth, self.nodes) + DOUBT) / (_sum(self.folder, known, self.nodes) + 1))[
                self.folder
            ]
            - (worth.sum() + DOUBT) / (known.sum() + 1),
        }

    def _of_address(self) -> dict[str, Numbers]:
        return {
            "-depth": self.depth.astype(float),
            "slashes": self.slashes.astype(float),
            "length of query": self.query.astype(float),
        }

    @cached_property
    def likeness(self) -> Numbers:
        """The chance that each page is on the subject, by its text alone."""
        return np.asarray(expit(3 * self.measures.likeness + 3 * self.measures.contrast - 4))

    @cached_property
    def relevance(self) -> Numbers:
        return self.likeness

    @cached_property
    def example(self) -> Numbers:
        """The chance that each node is one of the examples."""
        chances = np.zeros(self.nodes)
        for nodes in filter(None, self.graph.namesakes):
            chances[list(nodes)] = 1 / len(nodes)
        chances[self.page_node] = np.maximum(chances[self.page_node], self.measures.cosines.max(axis=1) > SAME_PAGE)
        return chances

    @cached_property
    def _shown(self) -> Numbers:
        return _sum(self.show_list, None, self.lists)

    @cached_property
    def _parents(self) -> Numbers:
        return self._from_parents(np.ones(self.pages))

    def _from_parents(self, of_pages: Numbers) -> Numbers:
        return _sum(self.node, _sum(self.show_list, of_pages[self.show_page], self.lists)[self.list], self.nodes)

    def _best_parent(self, of_pages: Numbers) -> Numbers:
        return self._best(_most(self.show_list, of_pages[self.show_page], self.lists)[self.list])

    def _of_pages(self, of_lists: Numbers) -> Numbers:
        return _sum(self.show_page, of_lists[self.show_list], self.pages)

    def _best(self, of_links: Numbers) -> Numbers:
        return _most(self.node, of_links, self.nodes)

    def _pooled(self, gained: Numbers, tried: Numbers) -> Numbers:
        return (_sum(self.node, gained, self.nodes) + DOUBT / 2) / (_sum(self.node, tried, self.nodes) + 0.5)

    def _beside(self, of_links: Numbers) -> Numbers:
        """Return for each link the sum over the links next to it in its list, the nearer ones weighing more."""
        total = np.zeros(len(of_links))
        for distance in (1, 2, 3):
            weight = (self.list[distance:] == self.list[:-distance]) / distance
            total[distance:] += of_links[:-distance] * weight
            total[:-distance] += of_links[distance:] * weight
        return total


@cache
def feature_names() -> list[str]:
    """Return the names of the features, in the order of a row."""
    return list(Survey(Graph([Document("", text="example")])).features)


def _sum(owners: Column, values: Numbers | None, count: int) -> Numbers:
    return np.bincount(owners, values, count).astype(float, copy=False)


def _most(owners: Column, values: Numbers, count: int) -> Numbers:
    most = np.zeros(count)
    np.maximum.at(most, owners, values)
    return most
