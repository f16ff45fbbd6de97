"""All five services on one loopback server: invented works in each one's format, recorded replies, and faults.

    with Services(works=120) as services:
        services.install(monkeypatch, tmp_path)    # or, for another process: env=services.environment(tmp_path)
        services.script[2] = Answer(status=503)    # the second request fails
        search("city")

Other folders use it as `from sources.services import Services`.
"""

import json
from html import escape

from net.loopback import Answer, Server, without_proxies

from conspectus import sources
from conspectus.net import pace

KEYS = ("OPENALEX_API_KEY", "NCBI_API_KEY", "SEMANTIC_SCHOLAR_API_KEY")
SUBJECTS = [
    ("Green roofs", "Green roofs hold rainwater in their substrate, and sedum plants cool the building below."),
    ("Heat waves", "Heat waves raise mortality among elderly residents, and hospital admissions follow."),
    ("Street trees", "Street trees shade pedestrians, and their canopy cover lowers the radiant temperature."),
    ("Air pollution", "Air pollution from road traffic exposes children to nitrogen dioxide and fine particles."),
    ("Flood risk", "Flood risk grows with sealed surfaces, as storm drains overflow after heavy rainfall."),
]


def work(number):
    """Return the title, abstract, author and year of the invented work at a rank."""
    subject, sentence = SUBJECTS[number % len(SUBJECTS)]
    text = f"{sentence} We measured this in district {number} for {number % 7 + 2} years."
    return f"{subject} in district {number}", text, f"Author{number}", 2000 + number % 25


def openalex(params, total):
    def entry(number, title, text, author, year):
        words = text.split()
        index = {word: [place for place, other in enumerate(words) if other == word] for word in words}
        return {"id": f"https://openalex.org/W{number}", "title": title, "abstract_inverted_index": index,
                "authorships": [{"author": {"display_name": author}}], "publication_year": year}  # fmt: skip

    size = int(params["per_page"])
    results = _window(entry, (int(params["page"]) - 1) * size, size, total)
    return json.dumps({"meta": {"count": total}, "results": results})


def arxiv(params, total):
    def entry(number, title, text, author, year):
        return (
            f"<entry><id>http://arxiv.org/abs/2401.{number:05}v2</id><title>{title}</title><summary>{escape(text)}"
            f"</summary><published>{year}-01-02T00:00:00Z</published><author><name>{author}</name></author></entry>"
        )

    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:s="http://a9.com/-/spec/opensearch/1.1/">'
        f"<s:totalResults>{total}</s:totalResults>"
        f"{''.join(_window(entry, params['start'], params['max_results'], total))}</feed>"
    )


def crossref(params, total):
    def entry(number, title, text, author, year):
        return {"DOI": f"10.5555/{number}", "title": [title], "abstract": f"<jats:p>{text}</jats:p>",
                "author": [{"family": author}], "issued": {"date-parts": [[year]]}}  # fmt: skip

    items = _window(entry, params["offset"], params["rows"], total)
    return json.dumps({"status": "ok", "message": {"total-results": total, "items": items}})


def semantic_scholar(params, total):
    def entry(number, title, text, author, year):
        return {"paperId": f"p{number}", "title": title, "abstract": text, "authors": [{"name": author}], "year": year}

    data = _window(entry, params["offset"], params["limit"], total)
    end = int(params["offset"]) + len(data)
    return json.dumps({"total": total} | ({"data": data} if data else {}) | ({"next": end} if end < total else {}))


def pubmed_ids(params, total):
    ids = _window(lambda number, *_: f"<Id>{number + 1}</Id>", params["retstart"], params["retmax"], total)
    return f"<eSearchResult><Count>{total}</Count><IdList>{''.join(ids)}</IdList></eSearchResult>"


def pubmed_records(params, total):
    def entry(pmid, title, text, author, year):
        return (
            f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue><PubDate><Year>{year}"
            f"</Year></PubDate></JournalIssue></Journal><ArticleTitle>{title}</ArticleTitle><Abstract><AbstractText>"
            f"{text}</AbstractText></Abstract><AuthorList><Author><LastName>{author}</LastName></Author></AuthorList>"
            "</Article></MedlineCitation></PubmedArticle>"
        )

    entries = [entry(pmid, *work(int(pmid) - 1)) for pmid in reversed(params["id"].split(","))]
    return f'<?xml version="1.0" ?>\n<PubmedArticleSet>{"".join(entries)}</PubmedArticleSet>'


def _window(entry, start, size, total):
    return [entry(number, *work(number)) for number in range(int(start), min(int(start) + int(size), total))]


ROUTES = {
    "/openalex/works": openalex,
    "/arxiv/query": arxiv,
    "/crossref/works": crossref,
    "/semantic-scholar/paper/search": semantic_scholar,
    "/pubmed/esearch.fcgi": pubmed_ids,
    "/pubmed/efetch.fcgi": pubmed_records,
}


class Services(Server):
    """Every query finds `works` works. `script` holds the answers to give instead, by the request's number from 1."""

    def __init__(self, works=250):
        super().__init__()
        self.works, self.script = works, {}

    def respond(self, request):
        return self.script.get(len(self.requests)) or Answer(ROUTES[request.path](request.params, self.works))

    def fail_from(self, number, answer):
        """Give this answer to the request of that number, and to all its retries."""
        self.script |= dict.fromkeys(range(number, number + 10), answer)

    def environment(self, folder):
        """Return the variables that point every source here, with no keys and a cache in the folder."""
        addresses = {sources.find(name).address_variable: f"{self.url}/{name}" for name in sources.SOURCES}
        return addresses | dict.fromkeys(KEYS, "") | {"CONSPECTUS_CACHE": str(folder / "cache"), "NO_PROXY": "*"}

    def install(self, monkeypatch, folder):
        """Point this process's sources here, and leave out the pauses between requests."""
        without_proxies(monkeypatch)
        for name, value in self.environment(folder).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(pace, "_paces", {})
        monkeypatch.setattr(pace, "sleep", lambda seconds: None)
