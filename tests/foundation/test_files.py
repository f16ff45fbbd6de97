import pytest

from conspectus import files
from conspectus.errors import OutputError


def test_an_interrupted_write_leaves_the_old_file_whole_and_no_other(tmp_path):
    def pieces():
        yield b"new"
        raise KeyboardInterrupt

    (path := tmp_path / "map.html").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        files.write(path, pieces())
    assert {one.name: one.read_bytes() for one in tmp_path.iterdir()} == {"map.html": b"old"}


@pytest.mark.parametrize(("name", "cause"), [(".", "it is a folder"), ("nowhere/map.html", "does not exist")])
def test_a_path_that_cannot_take_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(OutputError, match=cause):
        files.write(tmp_path / name, b"")
