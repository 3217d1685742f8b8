"""Real search servers on the loopback address, and a proxy that stands in front of one and misbehaves."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from processes import PATIENCE

KEY = "zanzibar-master-key-0123456789"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def exchange(url, method, data, headers):
    try:
        with urllib.request.urlopen(urllib.request.Request(url, data, headers, method=method), timeout=600) as answer:
            return answer.status, answer.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


class Running:
    def __init__(self, kind, url):
        self.kind, self.url = kind, url

    def ask(self, method, path, body=None):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {KEY}"}
        answer = json.loads(exchange(self.url + path, method, body and json.dumps(body).encode(), headers)[1])
        deadline = time.monotonic() + 600
        while "taskUid" in answer and self.ask("GET", f"/tasks/{answer['taskUid']}")["finishedAt"] is None:
            assert time.monotonic() < deadline, answer
            time.sleep(0.02)
        return answer

    def search(self, name, query, where=None):
        """The records that the docs' query finds. `where` is a field and its value."""
        if self.kind == "meilisearch":
            filters = [f"{where[0]} = {where[1]!r}"] if where else []
            return self.ask("POST", f"/indexes/{name}/search", {"q": query, "filter": filters, "limit": 10})["hits"]
        filters = [{"term": dict([where])}] if where else []
        wanted = (
            {"multi_match": {"query": query, "type": "most_fields", "fuzziness": "AUTO"}}
            if query
            else {"match_all": {}}
        )
        found = self.ask("POST", f"/{name}/_search", {"query": {"bool": {"must": wanted, "filter": filters}}})
        return [hit["_source"] for hit in found["hits"]["hits"]]

    def indexes(self, prefix):
        if self.kind == "meilisearch":
            names = [index["uid"] for index in self.ask("GET", "/indexes?limit=1000")["results"]]
        else:
            names = self.ask("GET", "/_alias")
        return sorted(name for name in names if name.startswith(prefix))

    def make(self, name):
        """Someone else's index."""
        if self.kind == "meilisearch":
            self.ask("POST", "/indexes", {"uid": name, "primaryKey": "id"})
        else:
            self.ask("PUT", f"/{name}")


@contextmanager
def running(kind, most_bytes=100_000_000):
    """A server of that kind, which takes requests of up to so many bytes."""
    with tempfile.TemporaryDirectory() as scratch:
        port = free_port()
        command, options = (_opensearch if kind == "opensearch" else _meilisearch)(Path(scratch), port, most_bytes)
        with open(f"{scratch}/log", "w+") as log:
            process = subprocess.Popen(command, cwd=scratch, stdout=log, stderr=log, **options)
            try:
                server = Running(kind, f"http://127.0.0.1:{port}")
                _wait_for(server, process, Path(log.name))
                yield server
            finally:
                process.kill()
                process.wait(timeout=PATIENCE)


def _wait_for(server, process, log):
    health = "/health" if server.kind == "meilisearch" else "/_cluster/health"
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        assert process.poll() is None, log.read_text()
        with suppress(OSError):
            if server.ask("GET", health).get("status") in ("available", "green"):
                return
        time.sleep(0.2)
    raise AssertionError(log.read_text())


def _meilisearch(scratch, port, most_bytes):
    command = ["meilisearch", "--http-addr", f"127.0.0.1:{port}", "--no-analytics", "--master-key", KEY]
    return [*command, "--http-payload-size-limit", str(most_bytes)], {}


def _opensearch(scratch, port, most_bytes):
    program = Path(shutil.which("opensearch"))
    (scratch / "config").mkdir()
    shutil.copy(program.resolve().parent.parent / "config/log4j2.properties", scratch / "config")
    options = (program.resolve().parent.parent / "config/jvm.options").read_text().splitlines()
    (scratch / "config/jvm.options").write_text("\n".join(line for line in options if "logs/" not in line))
    settings = {
        "discovery.type": "single-node",
        "node.attr.zone": "a",
        "network.host": "127.0.0.1",
        "http.port": port,
        "http.max_content_length": f"{most_bytes}b",
        "transport.port": free_port(),
        "path.data": f"{scratch}/data",
        "path.logs": f"{scratch}/logs",
        "cluster.routing.allocation.disk.threshold_enabled": False,
    }
    (scratch / "config/opensearch.yml").write_text(json.dumps(settings))
    environment = os.environ | {"OPENSEARCH_PATH_CONF": f"{scratch}/config", "OPENSEARCH_TMPDIR": str(scratch)}
    environment["OPENSEARCH_JAVA_OPTS"] = "-Xms512m -Xmx512m"
    if (java := program.parent.parent / "lib/jvm").is_dir():  # That of a conda environment.
        environment["OPENSEARCH_JAVA_HOME"] = str(java)
    if os.geteuid():
        return [program], {"env": environment}
    for path in scratch, *scratch.rglob("*"):
        shutil.chown(path, "nobody")
    return [program], {"env": environment, "user": "nobody"}


@contextmanager
def proxy(server, meddle, context=None, hangs_up_over=None):
    """`meddle(path, body, forward)` gives a status, a body and any headers. `forward(body)` gives the server's.

    A request of more bytes than `hangs_up_over` is neither read nor answered.
    """

    class Handler(BaseHTTPRequestHandler):
        timeout = PATIENCE

        def handle(self):
            if context:  # Here it has the time limit, which it would not have on accepting.
                try:
                    self.connection.do_handshake()
                except OSError:
                    return
            super().handle()

        def answer(self):
            length = int(self.headers.get("Content-Length", 0))
            if hangs_up_over and length > hangs_up_over:
                return
            body = self.rfile.read(length) or None
            headers = {name: self.headers[name] for name in ("Content-Type", "Authorization") if name in self.headers}
            status, content, *more_headers = meddle(
                self.path, body or b"", lambda sent=body: exchange(server.url + self.path, self.command, sent, headers)
            )
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            for name, value in more_headers:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as front:
        if context:
            front.socket = context.wrap_socket(front.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=front.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http{'s' if context else ''}://127.0.0.1:{front.server_port}"
        finally:
            front.shutdown()
