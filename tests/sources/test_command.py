import json

from net.loopback import Answer


def test_hits_go_into_a_pipe_as_json_lines(run, services):
    result = run("search", "green", "roofs", "--source", "arXiv", "--limit", 3)
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == [f"arXiv:2401.0000{n}" for n in range(3)]
    assert services.requests[0].params["search_query"] == "all:green AND all:roofs"
    assert "Took 3 of 250 hits from arXiv." in result.stderr


def test_the_suffix_picks_documents_or_their_map_and_no_key_gets_there(run, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "s3cret-0123456789")
    result = run("search", "city", "--limit", 40, "-o", "hits.ris", "-o", "map.json")
    assert result.exit_code == 0, result.output
    saved = (tmp_path / "map.json").read_text()
    assert (tmp_path / "hits.ris").read_text().count("ER  -") == len(json.loads(saved)["documents"]) == 40
    assert json.loads(saved)["title"] == "city"
    assert json.loads(saved)["topics"]
    assert "s3cret" not in saved + result.output


def test_a_failure_is_one_message_and_no_file(run, services, tmp_path):
    services.fail_from(1, Answer(status=503))
    result = run("search", "city", "-o", "map.html")
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (
        1,
        "Error: OpenAlex is out of order or busy (503). Try again later.",
    )
    assert not (tmp_path / "map.html").exists()


def test_a_bad_output_is_refused_before_any_request(run, services):
    assert run("search", "city", "-o", "map.docx").exit_code == 2
    assert not services.requests
