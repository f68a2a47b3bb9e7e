import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from restudy import InputError
from restudy.catalog.datasets import Dataset
from restudy.study.downloads import fetch_dataset

CONTENT = b"x,y\n" + b"1,2\n" * 1000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("RESTUDY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.body, server.status = [], CONTENT, 200
        files = {"a b/one (1).csv": hashlib.sha256(CONTENT).hexdigest()}
        url = f"http://127.0.0.1:{server.server_port}/pinned"
        server.dataset = Dataset(title="", credit="", licence="", url=url, files=files)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_file_is_fetched_once_and_again_if_it_was_damaged(server):
    file = fetch_dataset("toy", server.dataset) / "a b/one (1).csv"
    fetch_dataset("toy", server.dataset)
    assert server.requests == ["/pinned/a%20b/one%20%281%29.csv"]
    file.write_bytes(CONTENT[:100])
    fetch_dataset("toy", server.dataset)
    assert file.read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("body", "status"),
    [(CONTENT[:100], 200), (CONTENT.replace(b"1", b"7"), 200), (CONTENT, 404)],
    ids=["cut", "corrupt", "gone"],
)
def test_a_bad_download_is_refused_and_never_kept(server, tmp_path, body, status):
    server.body, server.status = body, status
    with pytest.raises(InputError, match="one"):
        fetch_dataset("toy", server.dataset)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_without_a_network_the_message_says_what_to_do(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match=r"RESTUDY_DATA_MIRROR.*data=embedded"):
        fetch_dataset("toy", server.dataset)


def test_a_mirror_stands_in_for_the_network_and_is_checked_too(server, tmp_path, monkeypatch):
    monkeypatch.setenv("RESTUDY_DATA_MIRROR", str(tmp_path / "mirror"))
    copy = tmp_path / "mirror/toy/a b/one (1).csv"
    with pytest.raises(InputError, match="Mend or unset"):
        fetch_dataset("toy", server.dataset)
    copy.parent.mkdir(parents=True)
    copy.write_bytes(b"other")
    with pytest.raises(InputError, match="SHA-256"):
        fetch_dataset("toy", server.dataset)
    copy.write_bytes(CONTENT)
    assert (fetch_dataset("toy", server.dataset) / "a b/one (1).csv").read_bytes() == CONTENT
    assert not server.requests
