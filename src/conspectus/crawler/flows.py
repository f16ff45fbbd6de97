"""Passing numbers along a graph: from pages to the lists that they show, and along the links to the nodes."""

from functools import cached_property

import numpy as np

from conspectus.crawler.bags import Numbers
from conspectus.crawler.graph import Column, Graph


class Flows:
    """A graph's columns at one moment. Each method takes a number for every page, list, link or node."""

    def __init__(self, graph: Graph) -> None:
        self.depth, self.words, self.folder, self.slashes, self.query = graph.nodes.columns()
        self.page_node, self.discovered = graph.pages.columns()
        self.heading, self.is_menu = graph.lists.columns()
        self.show_page, self.show_list = graph.shows.columns()
        self.list, self.node, self.anchor, self.context = graph.links.columns()
        self.nodes, self.lists, self.pages = len(graph.nodes), len(graph.lists), len(graph.pages)
        self.size, self.shown = sums(self.list, None, self.lists), sums(self.show_list, None, self.lists)

    @cached_property
    def parents(self) -> Numbers:
        """How many pages link to each node."""
        return self.to_nodes(self.shown[self.list])

    def to_nodes(self, of_links: Numbers) -> Numbers:
        """Return for each node the sum over the links to it."""
        return sums(self.node, of_links, self.nodes)

    def to_lists(self, of_nodes: Numbers) -> Numbers:
        """Return for each list the sum over the nodes that it links to."""
        return sums(self.list, of_nodes[self.node], self.lists)

    def to_pages(self, of_lists: Numbers) -> Numbers:
        """Return for each page the sum over the lists that it shows."""
        return sums(self.show_page, of_lists[self.show_list], self.pages)

    def from_parents(self, of_pages: Numbers) -> Numbers:
        """Return for each node the sum over the pages that link to it."""
        return self.to_nodes(sums(self.show_list, of_pages[self.show_page], self.lists)[self.list])

    def best(self, of_links: Numbers) -> Numbers:
        """Return for each node the most of any link to it, and 0 at least."""
        return _most(self.node, of_links, self.nodes)

    def best_parent(self, of_pages: Numbers) -> Numbers:
        """Return for each node the most of any page that links to it."""
        return self.best(_most(self.show_list, of_pages[self.show_page], self.lists)[self.list])

    def beside(self, of_links: Numbers) -> Numbers:
        """Return for each link the sum over the links next to it in its list, the nearer ones weighing more."""
        total = np.zeros(len(of_links))
        for distance in (1, 2, 3):
            weight = (self.list[distance:] == self.list[:-distance]) / distance
            total[distance:] += of_links[:-distance] * weight
            total[:-distance] += of_links[distance:] * weight
        return total


def sums(owners: Column, values: Numbers | None, count: int) -> Numbers:
    """Return the sum of each owner's values or, without any, how many it owns."""
    return np.bincount(owners, values, count).astype(float, copy=False)


def _most(owners: Column, values: Numbers, count: int) -> Numbers:
    most = np.zeros(count)
    np.maximum.at(most, owners, values)
    return most
