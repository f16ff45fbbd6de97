"""What a folder or an archive holds is read or named."""

import os
import zipfile
from pathlib import Path

import pytest

from conspectus.api.reading import read, read_terms
from conspectus.errors import InputError


@pytest.fixture
def folder(tmp_path):
    for name in ("in/a.txt", "in/sub/b.txt", "other/c.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"The text of {name}.")
    return tmp_path / "in"


def skipped(collection):
    return {Path(skip.place.file).name: skip.reason for skip in collection.report.skips}


def test_linked_folders_are_read_once_and_loops_end(folder):
    links = {"linked": "../other", "again": "../other", "alias": "sub", "sub/top": "..", "../other/back": "../in"}
    for link, target in links.items():
        (folder / link).symlink_to(target)
    collection = read(folder)
    files = [Path(file.file).relative_to(folder).as_posix() for file in collection.report.files]
    assert files == ["a.txt", "again/c.txt", "sub/b.txt"]
    assert not skipped(collection)


def test_what_is_left_out_is_named_but_for_litter(folder):
    (folder / ".git").mkdir()
    for name in (".plans.txt", ".git/HEAD", ".git/config", ".DS_Store", "~$a.xlsx"):
        (folder / name).write_text("Not this.")
    for link, target in {"up": "..", "gone": "nowhere", "self": "self"}.items():
        (folder / link).symlink_to(target)
    os.mkfifo(folder / "pipe")
    collection = read(folder)
    assert [document.id for document in collection] == ["a.txt", "b.txt"]
    assert skipped(collection).keys() == {".plans.txt", ".git", "up", "gone", "self", "pipe"}
    assert "starts with a dot" in skipped(collection)[".git"]


def test_a_hidden_file_is_read_when_it_is_named(folder):
    (folder / ".plans.txt").write_text("More shade.")
    collection = read(folder, folder / ".plans.txt")
    assert (len(collection), skipped(collection)) == (3, {})


def test_a_folder_of_hidden_files_says_so(tmp_path):
    (tmp_path / ".plans.txt").write_text("More shade.")
    with pytest.raises(InputError, match="starts with a dot"):
        read(tmp_path)


def test_hidden_members_of_an_archive_are_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in ("./a.txt", "x/.git/HEAD", "x/.git/config", ".plans.txt", "__MACOSX/._a.txt"):
            archive.writestr(name, "shade")
    assert skipped(read(tmp_path / "a.zip")).keys() == {".git", ".plans.txt"}
    assert read_terms(tmp_path / "a.zip") == ["shade"]
