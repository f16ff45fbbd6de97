import pytest
from crawler.web import Site, portal
from lxml import html

import conspectus
from conspectus.documents import Collection, Document
from conspectus.errors import OutputError
from conspectus.export import bookmarks, site
from conspectus.topics import MapData, Topic

HOSTILE = '</a><script>alert("蜂")</script> & co'


def page(id_, title, url=None):
    fields = {"keyphrases": [{"text": f"{title} phrase", "score": 1}], "summary": f"About {title}."}
    return Document(id_, title, url=url or f"https://a.test/{id_}?x=1&y=2", fields=fields)


PAGES = (
    page("a", "Queens"),
    page("b", HOSTILE),
    page("c", "Wax"),
    page("d", "Trick", "javascript:go()"),
    page("e", "Left"),
)
TOPICS = (
    Topic("1", "Index", ("a", "b", "d")),
    Topic("2", "../蜂", ("b", "c")),
    Topic("3", HOSTILE, ("b",), broader=("1", "2")),
    Topic("4", "Мёд", ("c",), broader=("2",)),
)
MAP = MapData(HOSTILE, TOPICS, Collection(PAGES))


def pages_in(folder):
    return {file.name: html.parse(file).getroot() for file in folder.glob("*.html")}


def test_the_site_has_a_page_for_each_topic_and_no_broken_link_or_markup_of_others(tmp_path):
    site.save(MAP, tmp_path / "site")
    pages = pages_in(tmp_path / "site")
    links = {href for root in pages.values() for href in root.xpath("//@href")}
    by_heading = {root.findtext(".//h1"): root for name, root in pages.items() if name.startswith("topic")}
    assert set(by_heading) == {topic.name for topic in TOPICS}
    assert links == {*pages, "directory.css", *(document.url for document in PAGES if document.id != "d")}
    assert not [root for root in pages.values() if root.xpath("//script")]
    assert by_heading["Index"].xpath("//ul[@class='topics']//a/text()") == [HOSTILE]
    assert by_heading["Index"].xpath("//h3//text()") == ["Queens", "Trick"]
    assert by_heading["Мёд"].xpath("//ul[@class='links']//text()[normalize-space()]")[2:] == [
        "About Wax.",
        "Wax phrase",
    ]
    assert by_heading["Мёд"].xpath("//nav/a/text()") == [HOSTILE, "../蜂"]


def test_a_site_replaces_its_own_pages_and_no_others(tmp_path):
    site.save(MAP, tmp_path / "site")
    (tmp_path / "site" / "mine.html").write_text("<p>Mine</p>")
    site.save(MapData("Flat", (), MAP.documents), tmp_path / "site")
    assert set(pages_in(tmp_path / "site")) == {"index.html", "all-pages.html", "mine.html"}
    (tmp_path / "site" / "index.html").write_text("<p>Mine too</p>")
    for path, message in [("site", "your own index"), (".", "holds other files"), ("site/mine.html", "it is a file")]:
        with pytest.raises(OutputError, match=message):
            site.save(MAP, tmp_path / path)


def test_bookmarks_read_back_in_their_folders(tmp_path):
    bookmarks.save(MAP, tmp_path / "marks.html")
    read = {one.title: (one.fields["folder"], one.url, one.text) for one in conspectus.read(tmp_path / "marks.html")}
    folders = {"Queens": "Index", HOSTILE: HOSTILE, "Wax": "Мёд", "Left": HOSTILE}
    assert read == {one.title: (folders[one.title], one.url, f"About {one.title}.") for one in PAGES if one.id != "d"}


def test_the_command_writes_documents_maps_sites_and_bookmarks(run, good, tmp_path):
    with Site(portal()) as web:
        crawl = [
            "crawl",
            "--like",
            *sorted(good.iterdir()),
            "--from",
            web.url,
            "--budget",
            14,
            "--delay",
            0,
            "--resume",
        ]
        outputs = ["-o a.csv -o a.json --title Bees", "-o site --format site", "--format bookmarks -o marks.html"]
        results = [run(*crawl, *output.split()) for output in outputs]
    assert [result.exit_code for result in results] == [0, 0, 0]
    assert "The budget is spent: requests 14" in results[0].stderr
    assert conspectus.load_map(tmp_path / "a.json").title == "Bees"
    for name in ["a.csv", "a.json", "site/all-pages.html", "marks.html"]:
        assert f"{web.url}/2/7.html" in (tmp_path / name).read_text()


def test_the_command_fails_early_or_says_why_nothing_was_kept(run, good):
    with Site(portal(["trains"])) as web:
        crawl = ["crawl", "--like", good, "--from", web.url, "--delay", 0]
        assert [run(*crawl, *more).exit_code for more in (["-o", "site"], ["--format", "site"])] == [2, 2]
        assert "holds other files" in run(*crawl, "--format", "site", "-o", good).stderr
        assert not web.requests
        result = run(*crawl, "-o", "a.html")
    assert result.exit_code == 1
    assert "No page was kept. No links are left" in result.stderr
