"""What the live services once sent, replayed."""

import re

import pytest
from net.loopback import Answer

from conspectus.api.searching import search
from conspectus.errors import InputError, ServiceError


@pytest.fixture
def replay(services, shared):
    def replay(source, *names, status=200, limit=1000):
        folder = shared / "services" / source.replace("-", "")
        services.script |= {n: Answer((folder / name).read_bytes(), status) for n, name in enumerate(names, 1)}
        return search("anything", source=source, limit=limit)

    return replay


@pytest.mark.parametrize(
    ("source", "names", "records", "abstracts"),
    [
        ("openalex", ["search_page1.json", "cursor_2022_page2_empty.json"], 200, 155),
        ("arxiv", ["search_page1.xml", "search_page2.xml"], 20, 20),
        ("arxiv", ["search_100.xml"], 100, 100),
        ("crossref", ["search_with_abstracts.json"], 20, 15),
        ("crossref", ["cursor_page1.json", "cursor_page2.json", "cursor_page3.json"], 60, 3),
        ("semantic-scholar", ["search_page1.json", "search_page2.json"], 200, 142),
        ("semantic-scholar", ["search_last_page.json"], 89, 0),
    ],
)
def test_pages_give_their_records_as_plain_text(replay, source, names, records, abstracts):
    found = replay(source, *names, limit=records)
    [count] = found.report.files
    assert (count.records + len(found.report.skips), count.records - count.without_text) == (records, abstracts)
    assert not [hit.text for hit in found if re.search(r"</?(jats:|p>|i>)|&(amp|lt|#13);|^Abstract\b", hit.text)]


def test_an_old_arxiv_id_keeps_its_slash(replay):
    assert replay("arxiv", "old_style_id.xml")[0].url == "https://arxiv.org/abs/astro-ph/0601001"


@pytest.mark.parametrize(
    ("name", "has_text"),
    [
        ("one_without_abstract", {"12091962": False, "9997": True}),
        ("two_abstracts", {"11748933": True, "11700088": True}),
        ("structured", {"28775130": True}),
        ("mathml", {"29963580": True}),
    ],
)
def test_pubmed_records(services, shared, name, has_text):
    ids = "".join(f"<Id>{pmid}</Id>" for pmid in has_text)
    services.script[1] = Answer(f"<eSearchResult><Count>{len(has_text)}</Count><IdList>{ids}</IdList></eSearchResult>")
    services.script[2] = Answer((shared / "services" / "pubmed" / f"efetch_{name}.xml").read_bytes())
    assert {hit.fields["pmid"]: bool(hit.text) for hit in search("anything", source="pubmed")} == has_text


def test_pubmed_is_asked_for_the_ids_that_it_found(replay, services):
    assert replay("pubmed", "esearch_page1.xml", limit=20)[0].id == "PMID:41282813"
    assert services.requests[1].params["id"].startswith("41282813,41148224,")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("openalex", "cursor_2022_page2_empty.json"),
        ("arxiv", "empty.xml"),
        ("crossref", "empty.json"),
        ("pubmed", "esearch_empty.xml"),
        ("semantic-scholar", "empty.json"),
    ],
)
def test_no_hits(replay, source, name):
    with pytest.raises(InputError, match="found nothing"):
        replay(source, name)


@pytest.mark.parametrize(
    ("source", "name", "status", "words"),
    [
        ("openalex", "error_400_bad_filter.json", 400, "DOESNTEXIST is not a valid field"),
        ("openalex", "error_401_bad_key.json", 401, "refused access"),
        ("openalex", "error_404.html", 404, r"refused the search \(404\)"),
        ("arxiv", "error_400_bad_id.xml", 400, "incorrect id format"),
        ("crossref", "error_400_bad_rows.json", 400, "things"),
        ("crossref", "error_404_unknown_doi.txt", 404, r"refused the search \(404\)"),
        ("pubmed", "error_epost.xml", 200, "Invalid db name"),
        ("semantic-scholar", "error_400_bad_field.json", 400, "unknown"),
    ],
)
def test_an_error_is_told_in_the_words_of_the_service(replay, source, name, status, words):
    with pytest.raises(ServiceError, match=words) as caught:
        replay(source, name, status=status)
    assert len(str(caught.value)) < 320
