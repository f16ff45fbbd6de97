"""Which references are one work, and how the run accounts for them."""

import json
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.readers.cleaning import reference
from conspectus.readers.collecting import collect_references

SAMPLES = Path(__file__).parent / "samples"
TITLE = "Shade trees cool the streets of Zürich"
TEXT = "Lime trees lowered the air temperature by two degrees on twelve streets."
OTHER_TEXT = "Interviews with residents reveal which species they prefer, and whom they blame for fallen leaves."
PLACE = {"journal": "Cities", "volume": "3", "pages": "12-19"}


def work(**facts):
    return reference(**{"title": TITLE, "authors": ["Müller, Anna"], "year": 2021} | facts)


def merged(*documents):
    return collect_references(documents, "test")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (work(doi="10.5555/AB"), reference(title="Schatten", url="https://dx.doi.org/10.5555%2Fab")),
        (work(pmid="123"), reference(title="Shade", url="https://pubmed.ncbi.nlm.nih.gov/123/")),
        (work(doi="10.48550/arXiv.2101.00001"), reference(title="Shade", url="https://arxiv.org/pdf/2101.00001v2")),
        (work(), work(title="SHADE TREES COOL THE STREETS OF ZURICH.", authors=["Muller A"], year=2022)),
        (work(text=TEXT), work(text=f"BACKGROUND: {TEXT}", authors=[])),
        (work(doi="10.48550/arxiv.2101.00001"), work(doi="10.5555/a", authors=["Anna Müller"])),
        (
            work(journal="J Urban Ecol", pages="12-9"),
            work(title=f"{TITLE}. [Review] [9 refs]", journal="Journal of Urban Ecology"),
        ),
        (work(volume="3", pages="S12-S19"), work(volume="3 Suppl 1", pages="Suppl-19")),
        (work(volume="3", pages="12-19"), work(volume="3", pages="e1754")),
        (work(volume="3", pages="12"), work(title=f"{TITLE}: a field trial", volume="3", pages="12-19")),
        (work(title="The colour of urban shade trees"), work(title="The color of urban shade trees")),
        (work(title=f"[{TITLE}]", **PLACE), work(title="Schattenbäume kühlen Straßen", **PLACE)),
        (work(doi="10.5555/a", title="[Street trees and heat]"), work(doi="10.5555/a", title="Bäume und Hitze")),
        (work(title="A randomised trial of PM2.5 and TNF-α"), work(title="A randomized trial of PM 2.5 and TNF-alpha")),
        (work(title="Shade", doi="10.5555/a", text=TEXT), work(title="Shade", doi="10.5555/a", text=OTHER_TEXT)),
        (work(volume="3"), work(volume="2021")),
        (work(journal="medRxiv", year=2020), work(**PLACE)),
        (work(text=TEXT, **PLACE), work(text=OTHER_TEXT, authors=[], **PLACE)),
    ],
)
def test_one_work(one, other):
    assert len(merged(one, other)) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (work(title="Editorial", authors=[]), work(title="Editorial", authors=[])),
        (work(title="Editorial", authors=["Anonymous"]), work(title="Editorial", authors=["Anonymous"])),
        (work(title="Editorial", issue="1"), work(title="Editorial", issue="2")),
        (work(title="Editorial"), work(title="Editorial", year=2022)),
        (work(), work(year=2023)),
        (work(), work(authors=["Anna Okafor"])),
        (work(doi="10.5555/a"), work(doi="10.5555/b")),
        (work(doi="10.5555/book"), work(doi="10.5555/book", title="Green roofs", authors=["Silva, I."])),
        (work(doi="10.5555/book"), work(doi="10.5555/book", title="Green roofs")),
        (work(doi="10.5555/book", authors=[]), work(doi="10.5555/book", title="Green roofs", authors=[])),
        (work(doi="10.5555/s", pages="S4"), work(doi="10.5555/s", title="Roofs that hold rain", pages="S4")),
        (work(doi="10.5555/b", title=f"{TITLE}: part I"), work(doi="10.5555/b", title=f"{TITLE}: part II")),
        (work(title="Editorial", journal="Cities"), work(title="Editorial", journal="Urban Ecology")),
        (work(journal="Cities"), work(journal="Proceedings of the Tree Congress")),
        (work(volume="1"), work(volume="2")),
        (work(type="Thesis"), work(type="Journal article", **PLACE)),
        (work(type="Book", edition="2nd"), work(type="Book", edition="3")),
        (work(type="Patent", issn="US123"), work(type="Patent", issn="US456")),
        (work(type="Newspaper article", date="2021/03/01"), work(type="Newspaper article", date="2021/09/01")),
        (work(url="https://example.org/NCT00000001"), work(url="https://example.org/NCT00000002")),
        (work(journal="Tree Review A"), work(journal="Tree Review B")),
        (work(journal="Cities"), work(journal="Cities Health")),
        (work(volume="3", pages="e1001"), work(volume="3", **{"ris:C7": "e2002"})),
        (work(doi="10.5555/c", pages="7"), work(doi="10.5555/c", pages="8", authors=["Silva, I"])),
        (work(doi="10.5555/book", text=TEXT), work(doi="10.5555/book", title="Green roofs", text=TEXT)),
        (work(**PLACE), work(title="Roofs that hold rain", **PLACE)),
        (work(volume="3", issue="1"), work(volume="3", issue="2")),
        (work(volume="3", issue="1", pages="10"), work(volume="3", issue="1", pages="25")),
        (work(text=TEXT), work(text=OTHER_TEXT)),
        (work(authors=["Wang, Lei", "Roe, A"]), work(authors=["Silva, I", "Okafor, C", "Wang, Yun"])),
        (work(authors=["Urban Tree Council"]), work(authors=["Urban Tree Council"], year=2022)),
        (work(title="Cities at 1.5 degrees of warming"), work(title="Cities at 15 degrees of warming")),
        (work(title="Heat and hypertension in older adults"), work(title="Heat and hypotension in older adults")),
        (
            work(title=f"{TITLE} for men", volume="3", pages="7"),
            work(title=f"{TITLE} for women", volume="3", pages="7"),
        ),
        (work(text=TEXT), work(title=f"Erratum: {TITLE}", text=TEXT)),
    ],
)
def test_two_works(one, other):
    assert len(merged(one, other)) == 2


def test_fields_are_united():
    (document,) = merged(
        work(doi="10.5555/a", keywords=["Heat"]), work(text=TEXT, keywords=["heat", "Trees"], pmid="7")
    )
    assert (document.doi, document.text, document.fields["pmid"]) == ("10.5555/a", TEXT, "7")
    assert sorted(keyword.lower() for keyword in document.fields["keywords"]) == ["heat", "trees"]


def test_a_sparse_reference_ties_no_two_works_together():
    assert len(merged(work(volume="1"), work(), work(volume="2"))) == 2


def test_where_reviewers_disagree_both_values_stay():
    (document,) = merged(
        work(doi="10.5555/a", Decision="include", Reviewer="A", journal="Cities"),
        work(doi="10.5555/a", Decision="exclude", Reviewer="A", journal="CITIES (Oxford)"),
    )
    assert (sorted(document.fields["Decision"]), document.fields["Reviewer"]) == (["exclude", "include"], "A")
    assert isinstance(document.fields["journal"], str)


FACTS = {
    "title": [TITLE, "Editorial"], "text": ["", TEXT], "year": [None, 2020, 2021, 2022],
    "doi": [None, "10.5555/a", "10.5555/b"], "authors": [[], ["Roe, A."], ["Doe B", "Roe A"]],
    "volume": ["", "1", "2"], "Decision": ["in", "out"],
}  # fmt: skip


@given(st.lists(st.builds(reference, **{k: st.sampled_from(v) for k, v in FACTS.items()}), max_size=8), st.randoms())
def test_order_does_not_matter_and_no_record_is_lost(documents, random):
    one, other = merged(*documents), merged(*random.sample(documents, len(documents)))
    assert {d.id: d for d in one} == {d.id: d for d in other}
    assert len(one) + len(one.report.merges) == len(documents)
    assert all(merge.reason for merge in one.report.merges)


def test_the_run_ends_with_its_account(run):
    Path("refs.bib").write_text("@article{a,\n title = {Open\n}\n")
    result = run("read", SAMPLES / "works.ris", SAMPLES / "works.nbib", "refs.bib", "--report", "report.txt")
    assert result.stderr == "6 records, 2 without an abstract, 3 merged, 1 skipped (refs.bib line 1: unclosed brace)\n"
    report = Path("report.txt").read_text("utf-8")
    assert f"      3            1       3        0  {SAMPLES / 'works.nbib'} (MEDLINE)" in report
    assert report.count("(same DOI)") == len(result.stdout.splitlines()) == 3


def test_the_report_never_replaces_an_input(run):
    Path("a.txt").write_text("Mine.")
    assert run("read", "--report", "a.txt", SAMPLES / "works.ris").exit_code == 2
    assert Path("a.txt").read_text() == "Mine."


def test_standard_input(run):
    result = run("read", "-", "--report", stdin=(SAMPLES / "works.bib").read_bytes())
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["work1", "work2", "work3"]
    assert "standard input (BibTeX)" in result.stderr


def test_the_duplicates_that_people_found(shared):
    score = runpy.run_path(str(shared / "score" / "score_duplicates.py"))["score"]
    lost, found, total = map(sum, zip(*map(score, (shared / "data" / "duplicates").glob("*.csv.gz")), strict=True))
    assert lost <= 2
    assert found / total >= 0.98
