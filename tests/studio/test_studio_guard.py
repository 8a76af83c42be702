"""What the server refuses. Every request goes to the studio that the test started."""

import http.client
import json
import socket
from contextlib import closing

import pytest
from studio_samples import CAVE

from puzzlelang.cli import main


def get(studio, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", studio.port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()


def test_its_own_page_is_served_under_either_name(studio):
    for host in (f"127.0.0.1:{studio.port}", f"localhost:{studio.port}"):
        status, reply = studio.post("start", {}, Host=host, Origin=f"http://{host}")
        assert status == 200 and reply["genres"]


@pytest.mark.parametrize("host", ["other.invalid", "other.invalid:{port}", "127.0.0.1.invalid:{port}", "localhost:1"])
def test_a_foreign_host_is_refused(studio, host):
    host = host.format(port=studio.port)
    assert studio.post("start", {}, Host=host)[0] == 403
    assert get(studio, "/", Host=host)[0] == 403


@pytest.mark.parametrize("origin", ["https://other.invalid", "http://127.0.0.1:1", "null", ""])
def test_a_foreign_origin_is_refused_even_with_the_token(studio, origin):
    assert studio.post("start", {}, Origin=origin)[0] == 403


@pytest.mark.parametrize("token", [None, "", "wrong", "é"])
def test_a_missing_or_wrong_token_is_refused(studio, token):
    assert studio.post("start", {}, X_Studio_Token=token)[0] == 401


def test_nothing_but_the_page_comes_without_a_token(studio):
    status, headers, page = get(studio, "/")
    assert status == 200 and studio.token not in page
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in headers
    assert {get(studio, path)[0] for path in ("/api/start", "/../server.py", "/%2e%2e/server.py")} == {404}


def test_an_oversized_request_is_refused_before_it_is_read(studio):
    assert studio.post("start", b"", Content_Length="4000001")[0] == 413
    assert studio.post("start", b"0\r\n\r\n", Transfer_Encoding="chunked")[0] == 411


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"[" * 100_000,
        {},
        {"rules": {"text": 3}, "sketch": {"rows": 2, "columns": 2}},
        {"rules": {"text": CAVE}, "sketch": {"rows": True, "columns": 2}},
        {"rules": {"text": CAVE}, "sketch": {"rows": 2, "columns": 2, "tokens": {"clues": {"here": "1"}}}},
    ],
    ids=range(7),
)
def test_a_malformed_request_is_a_bad_request(studio, body):
    assert studio.post("board", body)[0] == 400


def test_a_board_past_the_limit_is_an_error_in_words(studio):
    reply = studio.ask("board", rules={"text": CAVE}, sketch={"rows": 10**9, "columns": 2})
    assert "the limit is 200x200" in reply["error"]["message"]


def test_the_page_cannot_name_a_file(start_studio, tmp_path):
    (tmp_path / "named").mkdir()
    (tmp_path / "named" / "mine.rules").write_text('genre "Mine" extends base\n')
    (tmp_path / "named" / "base.rules").write_text(CAVE)
    (tmp_path / "private.rules").write_text('modifier "Private"\nrule hidden_away "Secret." true\n')
    (tmp_path / "private.puzzle").write_text("genre: cave\ntitle: Secret\nclues:\n1 .\n. .\n")
    with start_studio("named/mine.rules", folder=tmp_path) as studio:
        mine = studio.ask("start")["opening"]["work"]["rules"]
        assert studio.ask("review", rules=mine)["review"]["title"] == "Mine"
        for name in (str(tmp_path / "private.rules"), "private.rules", "../private", "private"):
            replies = [
                studio.ask("review", rules=mine | {"modifiers": [name]})["review"],
                studio.ask("review", rules=mine | {"text": f'genre "Mine" extends cave with "{name}"'})["review"],
                studio.ask("shipped", name=name),
                studio.ask("open", rules=mine, name=str(tmp_path / "private.puzzle"), data=""),
            ]
            assert all("error" in reply for reply in replies) and "Secret" not in json.dumps(replies)
    assert len(list(tmp_path.rglob("*"))) == 5


def test_it_listens_on_loopback_only_and_says_when_its_port_is_taken(start_studio, capsys):
    from puzzlelang.studio.server import listen

    with listen(0) as listener:
        host, port = listener.getsockname()
        assert (listener.family, host) == (socket.AF_INET, "127.0.0.1")
        assert main(["studio", "--no-browser", "--port", str(port)]) == 2
    assert f"cannot listen on port {port}" in capsys.readouterr().err


def test_without_the_extra_the_message_gives_the_command(monkeypatch, capsys):
    monkeypatch.setattr("puzzlelang.cli.commands.studio.find_spec", lambda name: None)
    assert main(["studio"]) == 2
    assert 'pip install ".[studio]"' in capsys.readouterr().err
