"""Stray bytes garble nothing, and a file that is no text is told for what it is."""

import bz2
import io
import lzma
import random
import sqlite3
import tarfile

import pytest

from conspectus.readers.records import File, UnreadableError

LINES = ["Zürich’s façades", "Åsa and the ℓ2 norm", "木陰 and Երևան", "“Größe”"]


@pytest.mark.parametrize("seed", range(20))
def test_a_stray_line_leaves_the_others_as_they_are(seed, caplog):
    chance = random.Random(seed)
    lines = chance.choices(LINES, k=6)
    pieces = [line.encode() for line in lines]
    lines.insert(at := chance.randrange(7), "A naïve café")
    pieces.insert(at, lines[at].encode("cp1252"))
    assert File("a.txt", chance.choice([b"\n", b"\r\n", b"\r"]).join(pieces)).text.split("\n") == lines
    assert f"line {at + 1}." in caplog.text


def test_a_stray_byte_within_a_line():
    assert File("a.txt", "Über ".encode() + b"na\xefve" + " Bäume".encode()).text == "Über naïve Bäume"


def test_a_file_cut_within_a_letter(caplog):
    assert File("a.txt", "Bäume\nGrö".encode()[:-1]).text.startswith("Bäume\nGr")
    assert "line 2." in caplog.text


def test_windows_1252_that_looks_like_utf8_in_places(caplog):
    text = "Zu „Fuß“ ging’s\nSpaß… für\n«\xa0l’été\xa0»"
    assert File("a.txt", text.encode("cp1252")).text == text
    assert not caplog.text


@pytest.mark.parametrize("encoding", ["shift_jis", "utf_16_le", "utf_16_be", "utf_32"])
def test_text_in_another_encoding_is_told_to_be_saved_again(encoding):
    with pytest.raises(UnreadableError, match="Save it as UTF-8"):
        _ = File("a.txt", "id,answer\n1,木陰、もっと。\n2,水、ください。".encode(encoding)).text


def tar():
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return content.getvalue()


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table works (title)")
    content = connection.serialize()
    connection.close()
    return content


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        (b'<?xml version="1.0"?>\n<svg width="1"/>', "a picture"),
        (bz2.compress(b"shade"), "bzip2"),
        (lzma.compress(b"shade"), "xz"),
        (b"\x28\xb5\x2f\xfdshade", "Zstandard"),
        (b"7z\xbc\xaf\x27\x1c", "7z"),
        (b"Rar!\x1a\x07\0", "RAR"),
        (tar(), "tar"),
        (database(), "SQLite"),
        (random.Random(0).randbytes(2000), "neither text"),
    ],
    ids=range(11),
)
def test_what_is_no_text_is_named(content, kind):
    with pytest.raises(UnreadableError, match=kind) as refusal:
        _ = File("a", content).text
    assert "UTF-8" not in str(refusal.value)


@pytest.mark.parametrize("text", ["BMW and MZ", "MZ riders", "ID3 tags", "RIFF on a theme", "BZh", "X\nY"])
def test_a_text_may_open_like_a_signature(text):
    assert File("a", text.encode()).text == text
