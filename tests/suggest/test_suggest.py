"""`metagen suggest --url`, against a small server of our own."""

import csv
import json
import shlex
import signal
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from metagen_core.suggest import chat
from metagen_core.system.endpoint import is_this_machine
from pdfs import properties, text_pdf
from processes import PATIENCE, started, wait_until
from servers import free_port
from sites import GLAZE, KILN, SECRET, WHEEL, links, meta, page, python

GOOD = "How long a kiln takes to heat up and to cool down again."
KEY = "sk-zanzibar-12345"


def completion(content):
    return 200, {"choices": [{"message": {"content": content if isinstance(content, str) else json.dumps(content)}}]}


def answer(description=GOOD, title="Firing times", keywords=("kiln", "top temperature", "quokka")):
    return completion({"description": description, "title": title, "keywords": keywords})


def about_its_page(request):
    title = request["messages"][3]["content"].splitlines()[0].removeprefix("Title: ")
    return answer(f"What beginners should know before they try {title.lower()} in the studio.")


class Model:
    """Gives `replies` in turn, and the last of them from then on. A reply is a status, a body and perhaps headers."""

    def __init__(self):
        self.replies, self.requests = [answer()], []
        model = self

        class Handler(BaseHTTPRequestHandler):
            timeout = PATIENCE

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                model.requests.append(
                    request
                    | {
                        "path": self.path,
                        "headers": {name.title(): text for name, text in self.headers.items()},
                        "time": time.time(),
                    }
                )
                reply = model.replies.pop(0) if model.replies[1:] else model.replies[0]
                status, body, *headers = reply(request) if callable(reply) else reply
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
                for header in headers:
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.handle_error = lambda *_: None
        self.flags = ["--url", f"http://127.0.0.1:{self.server.server_port}", "--model", "small"]


@pytest.fixture
def model(monkeypatch):
    monkeypatch.delenv(chat.KEY_VARIABLE, raising=False)
    monkeypatch.setattr(chat, "PAUSES_AFTER_A_FAULT", (0,))
    model = Model()
    threading.Thread(target=model.server.serve_forever, args=(0.02,), daemon=True).start()
    yield model
    model.server.shutdown()
    model.server.server_close()


def rows(folder):
    return list(csv.DictReader((folder / "metagen.csv").read_text("utf-8-sig").splitlines()))


def test_the_loop(site, model, tmp_path):
    before = site.write({"a.html": page()}).snapshot()
    assert "1 suggestion added" in site.run("suggest", *model.flags).out
    assert site.snapshot() == before
    [row], [request] = rows(tmp_path), model.requests
    assert [row[name] for name in ("path", "new_title", "new_description", "new_keywords", "by")] == [
        "a.html",
        "",
        GOOD,
        "kiln, top temperature",
        "model:small",
    ]
    assert (request["path"], request["response_format"]["type"]) == ("/v1/chat/completions", "json_schema")
    assert "1 with a model's values" in site.apply()
    assert (site.tags("a.html", "description"), site.index()["a.html"]["title"]) == ([GOOD], "Kilns")
    assert site.audit()["pages"][0]["alternatives"] == [KILN]
    assert "Nothing to ask" in site.run("suggest", *model.flags).out
    assert len(model.requests) == 1


def test_suggested_keywords_obey_the_words_to_ignore(site, model, tmp_path):
    site.write({"a.html": page()}).run("suggest", *model.flags)
    (tmp_path / "ignore.txt").write_text("temperatures")
    site.apply("--ignore-file", tmp_path / "ignore.txt")
    assert site.tags("a.html", "keywords") == ["kiln"]
    site.apply("--ignore-words", "kilns")
    assert site.tags("a.html", "keywords") == ["top temperature"]


def test_only_what_needs_it_is_sent_and_the_weakest_first(site, model):
    files = {
        "index.html": page("Home", links("good.html", "weak.html", "s.html"), meta("description", WHEEL)),
        "good.html": page(body="<p>This guide explains how to load kilns safely and evenly."),
        "weak.html": page("Moulds", "<p>However, that was not the end of it for them."),
        "s.html": page("Zanzibar", f'<p>{SECRET}<a href="weak.html">Quokka plan</a>', meta("robots", "noindex")),
        "unlinked.html": page("Zanzibar", f"<p>{SECRET}"),
    }
    shown = site.write(files).run("suggest", *model.flags, "--dry-run").out
    assert ("2 documents, about" in shown, model.requests) == (True, [])
    assert not any(word in shown.lower() for word in ("zanzibar", "quokka"))
    model.replies = [about_its_page]
    site.run("suggest", *model.flags, "--limit", "1")
    [request] = model.requests
    assert request["messages"][-1]["content"].startswith("Title: Moulds")
    assert all(message["content"] in shown for message in request["messages"])


def test_a_pdf_without_a_title_gets_the_models(site, model):
    model.replies = [answer("What divers found when they inspected the harbour wall.", "Harbour wall inspection")]
    site.write({"scan0042.pdf": text_pdf()}).run("suggest", *model.flags)
    site.apply()
    assert properties(site / "scan0042.pdf")[0] == "Harbour wall inspection"


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (answer(GOOD * 4), "too long"),
        (answer("Kilns, and all about the kilns that there are."), "only repeats the title"),
        (answer(GLAZE.lower()), "another page's"),
        (
            answer("Wie lange der brennofen braucht, um heiß zu werden und danach wieder abzukühlen."),
            "not in the page's language",
        ),
        (answer("How long a <b>kiln</b> takes to heat up and cool down."), "markup"),
        (answer("How long a **kiln** takes to heat up and cool down."), "markup"),
        (answer("How long a kiln takes to heat up, as told at example.com today."), "name or number"),
        (answer("How a kiln reaches 1,300 degrees and cools down again."), "name or number"),
        (answer("How a kiln heats up in twelve hours and cools down again."), "name or number"),
        (answer("How a Skutt kiln heats up and cools down again."), "name or number"),
        (answer("Nabertherm explains how a kiln heats up and cools down."), "name or number"),
        (answer("How long a kiln takes to heat up, as told at https://x.test today."), "an address"),
        (completion({"description": ["a"], "keywords": 5}), "only repeats the title"),
    ],
)
def test_a_bad_answer_is_asked_for_again_and_then_refused(site, model, reply, reason):
    model.replies = [reply]
    site.write({"a.html": page(), "b.html": page("Glaze", head=meta("description", GLAZE))})
    assert reason in site.run("suggest", *model.flags).out
    site.run("suggest", *model.flags)
    assert len(model.requests) == 2
    site.apply()
    assert site.tags("a.html", "description") == [KILN]
    model.replies = [reply, completion(f'<think>{{hm}}</think>```json\n{{"description": "{GOOD}"}}\n```')]
    assert "1 suggestion added" in site.run("suggest", *model.flags, "--model", "larger").out


def test_people_win_and_their_lines_stay(site, model, tmp_path):
    own = "Notes of May\nnote;Path;new_keywords\ncafé;a.html;raku\n"
    (tmp_path / "metagen.csv").write_bytes(own.encode("cp1252"))
    site.write({"a.html": page()}).run("suggest", *model.flags)
    lines = (tmp_path / "metagen.csv").read_text("cp1252").splitlines()
    assert (lines[0], lines[2], len(lines)) == ("Notes of May", "café;a.html;raku;;;;;", 4)
    site.apply()
    assert [site.index()["a.html"][name] for name in ("description", "keywords")] == [GOOD, ["raku"]]
    assert site.one(page(head=meta("description", GLAZE)))["description"] == GLAZE


def test_a_changed_page_falls_back_but_an_edited_value_stays(site, model, tmp_path):
    file = tmp_path / "metagen.csv"
    site.write({"a.html": page()}).run("suggest", *model.flags)
    file.write_bytes(file.read_bytes().replace(b"kiln, top temperature", b"raku"))
    assert site.one(page(body=f"<div>\n<p class=new>{KILN.replace(' ', '  ')}</div>"))["description"] == GOOD
    record = site.one(page(body=f"<p>{WHEEL}"))
    assert (record["description"], record["keywords"]) == (WHEEL, ["raku"])
    assert [finding["rule"] for finding in site.audit()["findings"]] == ["description-weak", "suggestion-stale"]
    model.replies = [answer("Tips for getting clay to sit in the middle of the wheel.", keywords=["clay"])]
    site.run("suggest", *model.flags)
    site.apply()
    assert (len(rows(tmp_path)), site.index()["a.html"]["keywords"], site.audit()["findings"]) == (1, ["raku"], [])
    file.write_bytes(file.read_bytes().replace(b"Tips for", b"Advice on"))
    assert site.one(page(head=meta("description", GLAZE)))["description"].startswith("Advice on")


def test_a_server_without_schemas_and_one_that_is_busy(site, model):
    def no_schemas(request):
        return (400, {"error": {"message": "no"}}) if "response_format" in request else about_its_page(request)

    model.replies = [(429, {}, ("Retry-After", "1")), no_schemas]
    site.write({f"{name}.html": page(name) for name in ("Raku", "Slips", "Moulds")})
    assert "3 suggestions added" in site.run("suggest", *model.flags).out
    assert model.requests[1]["time"] - model.requests[0]["time"] >= 1
    assert ["response_format" in request for request in model.requests[-3:]] == [False] * 3


def test_a_request_that_times_out_is_asked_next_time(site, model, monkeypatch):
    monkeypatch.setattr(chat, "TIMEOUT", 0.5)
    model.replies = [about_its_page, lambda request: time.sleep(2) or answer(), about_its_page]
    run = site.write({"a.html": page(), "b.html": page("Slips")}).run("suggest", *model.flags)
    assert (run.status, "no answer within" in run.err) == (1, True)
    assert "1 suggestion added" in site.run("suggest", *model.flags).out


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": {"message": f"Bad key {KEY}"}}), "refused the key"),
        ((404, {"error": {"message": f"No such model for {KEY}"}}), 'does not serve the model "small"'),
        ((307, {}, ("Location", "/elsewhere")), "HTTP 307"),
        ((200, "<html>Welcome"), "does not speak the chat completions protocol"),
        ((400, {"error": {"message": "Unknown model"}}), "Unknown model"),
        (
            (400, [{"error": {"code": 400, "message": "API key not valid.", "status": "INVALID_ARGUMENT"}}]),
            "refused the key (HTTP 400: API key not valid)",
        ),
        ((429, {"error": {"message": "Pay first", "code": "insufficient_quota"}}), "used up"),
    ],
)
def test_a_wrong_address_key_or_model_gives_one_line(site, model, monkeypatch, tmp_path, reply, message):
    monkeypatch.setenv(chat.KEY_VARIABLE, KEY)
    model.replies = [reply]
    run = site.write({"a.html": page(), "b.html": page("Slips")}).run("suggest", *model.flags)
    _, line = run.err.splitlines()
    assert (run.status, message in line, KEY in run.out + run.err) == (1, True, False)
    assert {request["path"] for request in model.requests} == {"/v1/chat/completions"}
    assert model.requests[0]["headers"]["Authorization"] == f"Bearer {KEY}"
    assert not (tmp_path / "metagen.csv").exists()


def test_no_server(site, model):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        run = site.write({"a.html": page()}).run(
            "suggest", "--url", f"http://127.0.0.1:{ours.getsockname()[1]}", "--model", "m"
        )
    assert (run.status, "Nothing answers at" in run.err) == (1, True)


def test_another_services_key_is_not_sent(site, model, monkeypatch):
    for name in "OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID":
        monkeypatch.setenv(name, KEY)
    site.write({"a.html": page()}).run("suggest", *model.flags)
    assert (KEY in str(model.requests), "Authorization" in model.requests[0]["headers"]) == (False, False)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_loses_nothing(site, model, tmp_path, sent):
    model.replies = [about_its_page] * 3 + [lambda request: time.sleep(60)]
    site.write({f"{name}.html": page(name) for name in ("Raku", "Slips", "Moulds", "Lids", "Handles", "Spouts")})
    command = [sys.executable, "-m", "metagen_core", "suggest", site.root, *model.flags]
    # A script's background job inherits an ignored SIGINT.
    with started(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        wait_until(lambda: len(model.requests) >= 6 or run.poll() is not None, "six requests")
        time.sleep(0.2)
        run.send_signal(sent)
        assert run.wait(timeout=10) == 130
    assert len(rows(tmp_path)) == 3


def choice(finish_reason="stop", **message):
    return 200, {"choices": [{"message": message, "finish_reason": finish_reason}]}


DRAFT = json.dumps({"description": GOOD})


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (choice("length", content="", reasoning_content="Hm"), "ran out of tokens"),
        (choice("length", content=f"<think>Perhaps {DRAFT} or"), "ran out of tokens"),
        (choice(content=f"<thinking>{DRAFT}</thinking>"), "was empty"),
        (choice(content=f"{DRAFT}</think>"), "was empty"),
        (choice(content=None), "was empty"),
        (choice(content=None, refusal="I will not."), "declined: I will not"),
        (choice("content_filter", content=""), "content_filter"),
        (choice(content="I am sorry, but I cannot."), "I am sorry"),
        ((400, {"error": {"code": "content_filter", "message": "The prompt was filtered"}}), "The prompt was filtered"),
        ((403, {"error": {"message": "Your input was flagged"}}), "Your input was flagged"),
        ((200, {"error": {"message": "Provider returned error", "code": 502}}), "Provider returned error"),
        ((500, [{"error": {"message": "Internal error"}}]), "Internal error"),
    ],
)
def test_a_page_without_an_answer_fails_alone_and_is_asked_again(site, model, tmp_path, reply, reason):
    model.replies = [lambda request: reply if "Title: Kilns" in request["messages"][3]["content"] else about_its_page(request)]  # fmt: skip
    run = site.write({"a.html": page(), "b.html": page("Slips")}).run("suggest", *model.flags)
    assert (run.status, "a.html: not answered" in run.err, reason in run.err, "--url" in run.err) == (
        1,
        True,
        True,
        False,
    )
    assert [row["path"] for row in rows(tmp_path)] == ["b.html"]
    model.replies = [answer()]
    assert "1 suggestion added" in site.run("suggest", *model.flags).out


def test_filtered_pages_never_end_a_run_but_a_broken_server_does(site, model):
    site.write({f"{number}.html": page(f"Kilns {number}") for number in range(8)})
    for reply, failed in ((400, {"error": {"code": "content_filter"}}), 8), ((500, {}), 5):
        model.replies = [reply]
        assert site.run("suggest", *model.flags).err.count("not answered") == failed


def test_content_in_parts(site, model):
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": '{"description": "A draft"}'}]}, {"type": "text", "text": DRAFT}]  # fmt: skip
    model.replies = [choice(content=parts)]
    site.write({"a.html": page()}).run("suggest", *model.flags)
    assert site.one(page())["description"] == GOOD


def test_a_reasoning_model_gets_its_own_cap(site, model):
    def reasoning(request):
        if "max_tokens" in request or "temperature" in request:
            return 400, {"error": {"message": "Unsupported parameter. Use 'max_completion_tokens' instead."}}
        return about_its_page(request)

    model.replies = [reasoning]
    assert (
        "2 suggestions added"
        in site.write({"a.html": page(), "b.html": page("Slips")}).run("suggest", *model.flags).out
    )
    assert ["max_completion_tokens" in request for request in model.requests] == [False, True, True]


def test_a_thinking_model_gets_more_tokens(site, model):
    model.replies = [lambda request: answer() if request["max_tokens"] > 5000 else choice("length", content="")]
    assert "1 suggestion added" in site.write({"a.html": page()}).run("suggest", *model.flags).out


def test_a_limit_by_the_minute_is_waited_out(site, model, monkeypatch):
    pauses = []
    monkeypatch.setattr(chat, "time", SimpleNamespace(sleep=pauses.append))
    model.replies = [lambda request: answer() if sum(pauses) > 60 else (429, {})]
    assert "1 suggestion added" in site.write({"a.html": page()}).run("suggest", *model.flags).out


def test_a_site_behind_a_login_stays_on_this_machine(site, model, monkeypatch, tmp_path):
    site.write({"a.html": page(), ".htaccess": "AuthType Basic\nRequire valid-user"})
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("metagen_core.cli.suggesting.is_this_machine", lambda address: False)
        for way in model.flags, ["--command", shlex.quote(sys.executable)], ["--questions", "-"]:
            run = site.run("suggest", *way)
            assert (run.status, run.out, "--send-private" in run.err, model.requests) == (2, "", True, [])
    assert KILN in site.run("suggest", "--questions", "-", "--send-private").out
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    assert "1 suggestion added" in site.run("suggest", *model.flags).out


@pytest.mark.parametrize(
    ("address", "is_here"),
    [
        ("http://localhost:1", True),
        ("http://[::1]/v1", True),
        ("http://localhost.example.org", False),
        ("http://192.0.2.1", False),
    ],
)
def test_which_addresses_are_this_machines(address, is_here):
    assert is_this_machine(address) == is_here


def test_under_a_host(site, model):
    site.write({"mkdocs.yml": "site_name: Mudlark\nplugins: [metagen]\n", "docs/kilns.md": f"# Kilns\n\n{KILN}"})
    python("-m", "metagen_core", "suggest", site / "mkdocs.yml", *model.flags)
    python("-m", "mkdocs", "build", "--strict", cwd=site.root)
    assert site.tags("site/kilns/index.html", "description") == [GOOD]
