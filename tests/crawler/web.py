"""Invented sites on loopback. Other folders use them as `from crawler.web import Site, portal, write_examples`."""

import random
from collections import Counter

from net.loopback import Answer, Server

WORDS = {
    "bees": "bee hive honey queen drone nectar pollen swarm comb wax brood apiary forager larva colony mite beekeeper",
    "trains": "train locomotive railway station signal carriage platform freight timetable tunnel diesel track sleeper",
    "bread": "bread flour yeast dough oven crust loaf rye knead starter bakery gluten crumb baguette proofing",
    "chess": "chess pawn bishop rook gambit endgame checkmate opening tournament knight castling grandmaster stalemate",
    "Bienen": "Biene Honig Königin Drohne Nektar Pollen Schwarm Wabe Wachs Brut Imker Bienenstock Milbe Blüte",
    "Züge": "Zug Lokomotive Bahnhof Gleis Fahrplan Schaffner Weiche Güterwagen Bahnsteig Tunnel Schiene Fahrkarte",
}
GLUE = {"en": ["The {} and the {} depend on the {}.", "A {} is often found near a {} or a {}."],
        "de": ["Die {} und der {} sind nicht ohne das {} zu denken.",
               "Auch eine {} ist für den {} wie ein {}."]}  # fmt: skip
FOOTER = "The Hobby Portal is run by volunteers, and all of its pages may be printed for use in the classroom."


def prose(subject, seed, sentences=14):
    chance, glue = random.Random(f"{subject}{seed}"), GLUE["de" if subject.istitle() else "en"]
    return " ".join(chance.choice(glue).format(*chance.sample(WORDS[subject].split(), 3)) for _ in range(sentences))


def heading(subject, seed):
    return " ".join(random.Random(f"title{subject}{seed}").sample(WORDS[subject].split(), 3)).capitalize()


def html(title, text="", links=(), head=""):
    """Return a page. `links` are addresses, or a dict from them to their anchors."""
    anchors = links if isinstance(links, dict) else dict.fromkeys(links, "Read on")
    items = "".join(f'<li><a href="{href}">{anchor}</a></li>' for href, anchor in anchors.items())
    body = f"<h1>{title}</h1><p>{text}</p><ul>{items}</ul><p>{FOOTER}</p>"
    return f"<!DOCTYPE html><html><head><title>{title} | Hobby Portal</title>{head}</head><body>{body}</body></html>"


def article(subject, seed, links=(), head=""):
    return html(heading(subject, seed), prose(subject, seed), links, head)


def portal(subjects=("trains", "bread", "bees", "chess"), size=10):
    """Return the pages of a site with a section on each subject."""
    pages = {"/": html("Welcome", "", {f"/{n}/": f"All about {subject}" for n, subject in enumerate(subjects)})}
    for number, subject in enumerate(subjects):
        paths = {f"/{number}/{seed}.html": seed for seed in range(size)}
        pages[f"/{number}/"] = html(f"Section {'ABCD'[number]}", "", {p: heading(subject, s) for p, s in paths.items()})
        pages |= {path: article(subject, seed, {"/": "Home"}) for path, seed in paths.items()}
    return pages


def write_examples(folder, subject="bees"):
    """Save three pages on the subject, which are on no site, and return their folder."""
    folder.mkdir()
    for number in range(3):
        (folder / f"{number}.html").write_text(article(subject, f"example {number}"), encoding="utf-8")
    return folder


class Site(Server):
    """`pages` holds, by path, a text, an `Answer` or a function of the request. "/a/*" stands for all under /a/."""

    def __init__(self, pages, **place):
        super().__init__(**place)
        self.pages = pages

    def respond(self, request):
        page = self.pages.get(request.path) or self.pages.get(f"/{request.path.split('/')[1]}/*") or Answer(status=404)
        page = page(request) if callable(page) else page
        return page if isinstance(page, Answer) else Answer(page)

    def asked(self, prefix="/"):
        """Return what was asked for, in order, without robots.txt."""
        return [r.target for r in self.requests if r.target.startswith(prefix) and r.path != "/robots.txt"]

    def repeats(self):
        return [target for target, count in Counter(self.asked()).items() if count > 1]
