"""NOTICE gives the terms of every file that was made from data."""

import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "conspectus"
CODE = {".py", ".pyc", ".typed", ".js", ".css", ".html", ".svg", ".jinja"}


def test_the_notice_names_each_shipped_model_table_and_font_and_no_other():
    lines = re.findall(r"^ +Files: (.*)", (ROOT / "NOTICE").read_text("utf-8"), re.M)
    named = {pattern: set(PACKAGE.glob(pattern)) for line in lines for pattern in line.split() if "/" in pattern}
    shipped = {path for path in PACKAGE.rglob("[!.]*") if path.is_file() and path.suffix not in CODE}
    assert not shipped.difference(*named.values())
    assert not [pattern for pattern, paths in named.items() if not paths]


def test_the_models_of_maps_are_given_no_collection_that_is_for_research_only(shared, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    paths = import_module("benchmarks.subjects").paths
    assert {path.parent.name for path in paths("train")} == {"arxiv", "mesh", "tickets"}
    assert "ambient" in {path.parent.name for path in paths("test")}
