"""No command destroys what it reads, or what it was not asked to replace."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import conspectus
from conspectus.errors import OutputError

FAULTS = ["The printer jams on floor {}.", "My laptop battery drains in {} hours.", "The canteen closes at {} now."]
TABLE = "id,text\n" + "".join(f"R{n},{FAULTS[n % 3].format(n)}\n" for n in range(12))


@pytest.fixture
def folder(run):
    Path("rows.csv").write_text(TABLE)
    Path("list.csv").write_text("printer\n")
    return run


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("keyphrases rows.csv -o rows.csv", "one of the inputs"),
        ("summarize rows.csv -o ./sub/../rows.csv", "one of the inputs"),
        ("read rows.csv -o hard.csv", "one of the inputs"),
        ("map soft.csv --no-text -o rows.csv", "one of the inputs"),
        ("map rows.csv --ignore list.csv -o list.csv", "one of the inputs"),
        ("map . -o list.csv", "one of the inputs, in the folder"),
        ("map sub -o rows.csv", "one of the inputs, in the folder"),
        ("label --terms list.csv -o list.csv", "one of the inputs"),
        ("train keyphrases rows.csv -o rows.csv", "one of the inputs"),
        ("train labels rows.csv -o rows.csv", "one of the inputs"),
        ("evaluate maps rows.csv -o rows.csv", "one of the inputs"),
        ("crawl --like list.csv -o list.csv", "one of the inputs"),
        ("ontology Bees --knowledge none.pack --ask --answers new.csv -o new.csv", "two outputs"),
        ("map rows.csv -o new.md --report new.md", "two outputs"),
        ("map rows.csv -o new.md -o NEW.md", "two outputs"),
        ("map rows.csv -o new.md -o locked.csv", "write-protected"),
        ("map rows.csv", "not a page that Conspectus wrote"),
    ],
)
def test_a_run_that_would_destroy_a_file_is_refused_before_it_writes_any(folder, call, cause):
    Path("sub").mkdir()
    Path("sub/linked.csv").symlink_to("../rows.csv")
    Path("soft.csv").symlink_to("rows.csv")
    os.link("rows.csv", "hard.csv")
    Path("map.html").write_text("<!doctype html><title>My street map</title>")
    Path("locked.csv").write_text("Mine")
    Path("locked.csv").chmod(0o444)
    before, result = contents(), folder(*call.split())
    assert result.exit_code != 0
    assert cause in result.stderr
    assert contents() == before


def command(*arguments, **streams):
    return subprocess.run(
        [sys.executable, "-m", "conspectus", *arguments], stderr=subprocess.PIPE, text=True, **streams
    )


def test_standard_input_is_an_input_too(folder):
    with Path("rows.csv").open() as given:
        assert "one of the inputs" in command("read", "-", "-o", "rows.csv", stdin=given).stderr


def test_a_full_disk_is_one_line(folder):
    with Path("/dev/full").open("w") as full:
        result = command("read", "rows.csv", stdout=full)
    assert (result.returncode, result.stderr) == (1, "Error: Cannot write the result: No space left on device.\n")


def test_a_folder_is_read_without_what_was_made_of_it(folder):
    Path("list.csv").unlink()
    for outputs in (["-o", "out.csv", "--report", "report.txt"], ["-o", "site", "--format", "site"], [], []):
        assert folder("map", ".", *outputs).stderr.splitlines()[-1].startswith("12 records")
    result = folder("map", ".", "-o", "out.csv", "--report")
    assert "map.html: it is a page that Conspectus wrote" in result.stderr
    assert "out.csv: it is an output of this run" in result.stderr


def test_an_output_that_a_person_has_edited_is_theirs(folder):
    folder("read", ".", "-o", "out.csv")
    Path("out.csv").write_text(edited := Path("out.csv").read_text() + "R99,,Added by hand\n")
    assert folder("read", ".", "-o", "out.csv").exit_code == 1
    assert Path("out.csv").read_text() == edited


def test_an_output_from_elsewhere_is_read_with_its_folder(folder):
    Path("clean").mkdir()
    folder("read", "rows.csv", "-o", "clean/rows.jsonl")
    assert len(conspectus.read("clean")) == 12


def test_a_saved_map_is_rewritten_from_itself_but_keeps_its_texts(folder):
    folder("map", "rows.csv", "-o", "m.json")
    assert folder("map", "m.json", "--title", "Faults", "-o", "m.json").exit_code == 0
    assert folder("map", "m.json", "--no-text", "-o", "m.json").exit_code == 1
    saved = conspectus.load_map("m.json")
    assert (saved.title, saved.documents[0].text) == ("Faults", FAULTS[0].format(0))


def test_python_does_not_save_over_an_input(folder):
    with pytest.raises(OutputError, match="one of the inputs"):
        conspectus.build_map("rows.csv").save("rows.csv")


def test_of_two_updates_at_once_the_later_is_refused(folder):
    folder("map", "rows.csv", "-o", "m.json")
    one, other = (conspectus.load_map("m.json").with_documents([text]) for text in ("A scanner jams.", "No soup."))
    one.save("m.json")
    one.save("m.json")
    with pytest.raises(OutputError, match="another run has changed it"):
        other.save("m.json")
    assert conspectus.load_map("m.json").documents[-1].text == "A scanner jams."
    assert not list(Path().glob(".*"))
