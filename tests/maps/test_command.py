import subprocess
import sys
from pathlib import Path

import pytest


def test_without_options_it_writes_the_page_and_prints_the_outline(run, example_path, example_map):
    result = run("map", example_path)
    assert all(topic.name in result.stdout for topic in example_map.topics)
    assert example_map.topics[0].name in Path("map.html").read_text("utf-8")
    assert f"{len(example_map.documents)} records" in result.stderr


@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), (b"", "empty"), (bytes(range(256)), "format")])
def test_a_bad_input_gets_one_line_and_leaves_the_output_whole(run, content, cause):
    Path("map.html").write_text("old")
    if content is not None:
        Path("refs.ris").write_bytes(content)
    result = run("map", "refs.ris", "-o", "map.html")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, Path("map.html").read_text()) == (1, "old")
    assert "refs.ris" in line
    assert cause in line.lower()


@pytest.mark.parametrize("arguments", [["-o", "map.docx"], ["--topics", "0"], ["--selector", "best"]])
def test_a_wrong_call_exits_with_2(run, example_path, arguments):
    assert run("map", example_path, *arguments).exit_code == 2


def test_help_imports_nothing_heavy():
    script = "import sys; from conspectus.cli import main; main(['-h'], standalone_mode=False); print(*sys.modules)"
    said = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert "keyphrases" in said
    assert not {"numpy", "scipy", "httpx", "fastapi", "lxml", "rdflib", "pydantic"} & set(said)
