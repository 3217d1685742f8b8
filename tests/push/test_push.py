"""`metagen push`, against a real OpenSearch and a real Meilisearch."""

import json
import re
import ssl
import time
import uuid
from email.utils import formatdate
from itertools import pairwise
from types import SimpleNamespace

import pytest

from metagen_core.push import batches, failures
from metagen_core.push.long_fields import overflow_of
from office_files import xlsx
from processes import output_of
from repository import ROOT
from servers import KEY, exchange, free_port, proxy, running
from sites import GLAZE, KILN, SECRET, WHEEL, Folder, links, meta, metagen, page, python

URL = "https://example.org/studio/"
FILES = {
    "index.html": page("Studio", f"<p>{WHEEL} Ask about kilns." + links("guides/my%20kilns.html", "pay.html", "fr.html") + "<a href=rota.xlsx>Cleaning rota</a>"),
    "guides/my kilns.html": page("Kilns", f"<p>{KILN}<h2 id=a>Cones</h2>", meta("date", "2024-05-01")),
    "pay.html": page("Pay", f"<p>{SECRET}"),
    "fr.html": page("Fours", "<p>Les émaux fondent dans les fours.", lang="fr"),
    "rota.xlsx": xlsx([["Mopping", "Tuesday"]]),
}  # fmt: skip


KINDS = [
    pytest.param(kind, marks=[pytest.mark.needs(kind), pytest.mark.xdist_group(kind)])
    for kind in ("opensearch", "meilisearch")
]
LOW_LIMIT = 100_000
MANUAL = ROOT / "docs/push.md"


@pytest.fixture(scope="module", params=KINDS)
def server(request):
    with running(request.param) as started:
        yield started


@pytest.fixture(scope="module", params=KINDS)
def strict_server(request):
    with running(request.param, LOW_LIMIT) as started:
        yield started


class Pushed:
    """A site that has been pushed once, and has changed since."""

    def __init__(self, site, server):
        self.site, self.server, self.name = site, server, f"t{uuid.uuid4().hex}"
        site.write(FILES).apply("--site-url", URL)
        assert self.push() == (0, f'5 documents pushed to "{self.name}" at {server.url}.\n', "")
        site.write(
            {
                "pay.html": page("Pay", f"<p>{SECRET}", meta("robots", "noindex")),
                "fr.html": page("Glaze", f"<p>{GLAZE}"),
            }
        )
        site.apply("--site-url", URL)

    def push(self, url=None, name=None):
        return self.site.run("push", f"--{self.server.kind}", url or self.server.url, "--name", name or self.name)

    def through(self, meddle, **options):
        with proxy(self.server, meddle, **options) as url:
            return self.push(url)

    def replace_index(self, records):
        """Gives the site an index of these records, each with a title and an address of its own."""
        index = json.loads((self.site / "search-index.json").read_bytes())
        index["documents"] = []
        for number, fields in enumerate(records):
            usual = {"url": f"{number}.html", "type": "html", "lang": "en", "title": f"Page {number}"}
            index["documents"].append(usual | fields)
        self.site.write({"search-index.json": json.dumps(index)})

    def titles(self, query="", where=None):
        return [hit["title"] for hit in self.server.search(self.name, query, where)]

    def is_as_it_was(self):
        return (self.titles("quokka"), self.titles("celadon"), len(self.server.indexes(self.name))) == (["Pay"], [], 1)

    def is_new(self):
        return (self.titles("quokka"), self.titles("celadon"), len(self.server.indexes(self.name))) == (
            [],
            ["Glaze"],
            1,
        )


@pytest.fixture
def pushed(site, server, monkeypatch):
    monkeypatch.setenv("METAGEN_MEILISEARCH_KEY", KEY)
    monkeypatch.setattr(failures, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(batches, "_MOST_RECORDS", 2)
    return Pushed(site, server)


@pytest.fixture
def pauses(monkeypatch):
    """The seconds of each pause before a retry, none of which is waited."""
    seconds = []
    monkeypatch.setattr(failures, "time", SimpleNamespace(sleep=seconds.append))
    return seconds


def only(kind):
    """Runs a test with one kind of server."""
    [param] = [param for param in KINDS if param.values == (kind,)]
    return pytest.mark.parametrize("server", [param], indirect=True)


def documented_key(name):
    """What the manual asks Meilisearch for, to make a key for that name."""
    [body] = re.findall(r"/keys .*?--json '(.*?)'", MANUAL.read_text("utf-8"), re.DOTALL)
    return json.loads(body.replace('"docs', f'"{name}'))


@pytest.fixture
def limited(pushed, server, monkeypatch):
    """The pushed site, with the key of the manual from now on."""
    monkeypatch.setenv("METAGEN_MEILISEARCH_KEY", server.ask("POST", "/keys", documented_key(pushed.name))["key"])
    return pushed


def unchanged(path, body, forward):
    return forward()


def is_batch(path):
    return "_bulk" in path or "documents?primaryKey" in path


def test_the_first_query_ranks_and_filters(pushed, server):
    assert pushed.titles("kiln") == ["Kilns", "Studio"]
    assert pushed.titles("fours")[:1] == pushed.titles("fondent", ("lang", "fr")) == ["Fours"]
    assert (pushed.titles("", ("folder", "guides")), pushed.titles("mopping", ("type", "office"))) == (
        ["Kilns"],
        ["Cleaning rota"],
    )
    [before] = server.search(pushed.name, "cones")
    assert [before[name] for name in ("url", "date", "timestamp")] == [
        URL + "guides/my%20kilns.html",
        "2024-05-01",
        1714521600,
    ]
    pushed.push()
    assert server.search(pushed.name, "cones") == [before]


def long_text(filler, markers, count):
    """Each marker after so many copies of the filler."""
    return "".join(filler * count + marker for marker in markers)


ANIMALS = ["aardvark", "buffalo", "cheetah", "dolphin", "elephant", "flamingo", "giraffe", "hedgehog", "iguana", "jackal"]  # fmt: skip
SPACED_ANIMALS = [f"{animal} " for animal in ANIMALS]
CHINESE_ANIMALS = ["熊猫", "老虎", "狮子", "骆驼", "企鹅", "孔雀", "蝴蝶", "鲸鱼", "狐狸", "乌龟"]


@pytest.mark.parametrize(
    ("filler", "markers", "count", "lang"),
    [
        (f"{KILN} Load it, fire it; wait!\n", SPACED_ANIMALS, 850, "en"),
        ("a. b! c, ", SPACED_ANIMALS, 5100, "en"),
        ("我们今天烧窑，温度很高。", CHINESE_ANIMALS, 2600, "zh"),
        ("我们今天烧窑温度很高", CHINESE_ANIMALS, 2600, "zh"),
    ],
    ids=["prose", "marks", "Chinese", "Chinese without marks"],
)
def test_every_part_of_a_very_long_document_is_found(pushed, server, filler, markers, count, lang):
    text = long_text(filler, markers, count)
    pushed.replace_index([{"text": text, "lang": lang}, {"text": "Short", "lang": lang}])
    assert pushed.push().out.startswith("2 documents pushed")
    assert len(pushed.titles()) == 2
    for query in *markers, markers[0] + " " + markers[-1]:
        assert pushed.titles(query) == ["Page 0"], query
    [hit] = server.search(pushed.name, markers[-1])
    assert hit["text"] == text
    assert hit.keys() - {"metagen_id"} == {"id", "url", "path", "folder", "type", "lang", "title", "text"}


@only("opensearch")
def test_a_very_long_document_can_be_highlighted(pushed, server):
    pushed.replace_index([{"text": f"{KILN} " * 15_000 + "An aardvark."}])
    assert pushed.push().status == 0
    query = {"query": {"match": {"text": "aardvark"}}, "highlight": {"fields": {"text": {}}}}
    [hit] = server.ask("POST", f"/{pushed.name}/_search", query)["hits"]["hits"]
    assert "<em>aardvark</em>" in hit["highlight"]["text"][0]


def test_the_last_of_very_many_headings_and_keywords_is_found(pushed, server):
    headings = [{"id": "", "text": text} for text in ["Kiln"] * 9000 + ["Aardvark"]]
    pushed.replace_index([{"headings": headings, "keywords": ["kiln"] * 9000 + ["buffalo"]}])
    assert pushed.push().status == 0
    assert pushed.titles("buffalo") == ["Page 0"]
    assert [hit["headings"] for hit in server.search(pushed.name, "aardvark")] == [headings]


def test_no_word_or_phrase_is_lost_at_a_cut():
    words = [f"w{number}" for number in range(150_000)]
    parts = list(overflow_of({"text": " ".join(words)}).values())
    pairs = set()
    for part in parts:
        pairs.update(pairwise(part.split()))
    first = words.index(parts[0].split()[0])
    assert first < 65_535
    assert pairs == set(pairwise(words[first:]))


def test_searchers_never_see_half_a_site_and_what_is_private_goes(pushed):
    seen = []

    def watch(path, body, forward):
        seen.append(len(pushed.titles()))
        return forward()

    assert pushed.through(watch).status == 0
    assert seen == sorted(seen, reverse=True) and set(seen) == {5, 4}
    assert pushed.is_new()


def test_a_failure_behind_a_200_or_202_leaves_the_old_index(pushed):
    def spoil(path, body, forward):
        is_second = is_batch(path) and b"Cleaning" in body
        return forward(body.replace(b'"metagen_id":"', b'"metagen_id":"no good').replace(b'"type"', b'"date":"x","type"')) if is_second else forward()  # fmt: skip

    run = pushed.through(spoil)
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert "is as it was" in run.err
    assert pushed.is_as_it_was()


def test_a_busy_server_and_a_proxy_with_a_limit(pushed):
    statuses = [429, 503, 502]

    def refuse(path, body, forward):
        if is_batch(path) and (statuses or body.count(b'"folder"') > 1):
            return statuses.pop() if statuses else 413, b"<html>No</html>"
        return forward()

    assert pushed.through(refuse).status == 0
    assert pushed.is_new()


@pytest.mark.parametrize("is_refused", [is_batch, bool], ids=["a batch", "the first request"])
def test_retry_after_is_honoured_up_to_a_bound(pushed, pauses, monkeypatch, is_refused):
    monkeypatch.setattr(failures, "PAUSES", (1, 2, 3, 4, 5, 6))
    in_a_year = formatdate(time.time() + 365 * 86400, usegmt=True)
    asked = ["17", in_a_year, "86400", "Wed, 21 Oct 2015 07:28:00 GMT", "soon"]

    def refuse(path, body, forward):
        if is_refused(path) and asked:
            return 429, b"", ("Retry-After", asked.pop(0))
        return forward()

    assert pushed.through(refuse).status == 0
    assert pauses == [17, 120, 120, 4, 5]


def test_a_limit_in_bytes_is_learned_once(pushed, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_RECORDS", 1000)
    pushed.replace_index([{"description": "窑 " * 2500}] * 200)
    refused = []
    taken = []

    def limit(path, body, forward):
        if len(body) > 300_000:
            refused.append(len(body))
            return 413, b""
        if is_batch(path):
            taken.append(len(body))
        return forward()

    assert pushed.through(limit).out.startswith("200 documents pushed")
    assert len(refused) == 1
    assert len(taken) <= 12


def test_a_proxy_that_hangs_up_on_a_large_batch(pushed, pauses, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_RECORDS", 1000)
    pushed.replace_index([{"text": "kiln " * 2000}] * 40)
    assert pushed.through(unchanged, hangs_up_over=50_000).out.startswith("40 documents pushed")
    assert "0.html (10," in pushed.through(unchanged, hangs_up_over=5000).err
    assert pauses == []


def test_a_servers_own_limit(site, strict_server, pauses, monkeypatch):
    monkeypatch.setenv("METAGEN_MEILISEARCH_KEY", KEY)
    pushed = Pushed(site, strict_server)
    pushed.replace_index([{"text": "kiln " * 2000}] * 100)
    assert pushed.push().out.startswith("100 documents pushed")

    monkeypatch.setattr(failures, "STALL", 1)
    for words in (30_000, 4_000_000):  # The second is more than the buffers of a connection hold.
        pushed.replace_index([{"text": "kiln " * words}])
        run = pushed.push()
        assert run.status == 1
        assert "0.html" in run.err and "too large for one request" in run.err and "is as it was" in run.err
    assert pauses == []


def test_only_the_items_that_were_turned_away_are_sent_again(pushed, server):
    sizes = []

    def turn_one_away(path, body, forward):
        if "_bulk" not in path:
            return forward()
        sizes.append(body.count(b"\n") // 2)
        if len(sizes) > 1:
            return forward()
        answer = json.loads(forward(b"".join(body.splitlines(True)[:2]))[1])
        answer["items"].append({"index": {"status": 429, "error": {"reason": "rejected execution"}}})
        return 200, json.dumps(answer).encode()

    assert pushed.through(turn_one_away).status == 0
    assert sizes == ([2, 1, 2] if server.kind == "opensearch" else [])
    assert pushed.is_new()


@only("meilisearch")
def test_the_key_of_the_manual_is_enough_for_a_first_push_and_a_later_one(limited, server):
    assert limited.push().status == 0
    assert limited.is_new()
    server.ask("DELETE", f"/indexes/{limited.name}")
    assert limited.push().status == 0
    assert limited.is_new()


@only("meilisearch")
def test_the_key_of_the_manual_has_no_action_to_spare(pushed, server, monkeypatch):
    for action in documented_key(pushed.name)["actions"]:
        wanted = documented_key(pushed.name)
        wanted["actions"].remove(action)
        monkeypatch.setenv("METAGEN_MEILISEARCH_KEY", server.ask("POST", "/keys", wanted)["key"])
        assert "Check METAGEN_MEILISEARCH_KEY" in pushed.push().err, action


@only("meilisearch")
@pytest.mark.parametrize(
    ("status", "is_passed_on", "swap_count"),
    [(503, True, 1), (504, True, 1), (503, False, 1), (504, False, 0), (202, False, 0)],
)
def test_a_limited_key_learns_whether_the_swap_happened(limited, status, is_passed_on, swap_count):
    statuses = [status]
    swaps = []
    task = {"taskUid": 0, "indexUid": None, "status": "enqueued", "type": "indexSwap", "enqueuedAt": "2024-05-01T00:00:00.0Z"}  # fmt: skip

    def meddle(path, body, forward):
        if path != "/swap-indexes":
            return forward()
        if is_passed_on or not statuses:
            swaps.append(forward())
        if statuses:
            return statuses.pop(), json.dumps(task).encode()
        return swaps[-1]

    run = limited.through(meddle)
    assert len(swaps) == swap_count
    if swaps:
        assert run.status == 0 and limited.is_new()
    else:
        assert "was not swapped in" in run.err and limited.is_as_it_was()


@only("meilisearch")
def test_a_swap_that_waits_behind_other_work_is_waited_for(limited, server):
    def keep_busy(path, body, forward):
        if path == "/swap-indexes":
            work = [{"id": number, "text": uuid.uuid4().hex} for number in range(10_000)]
            headers = {"Content-Type": "application/json", "Authorization": f"Bearer {KEY}"}
            exchange(f"{server.url}/indexes/busy/documents", "POST", json.dumps(work).encode(), headers)
        return forward()

    assert limited.through(keep_busy).status == 0
    assert limited.is_new()


@only("opensearch")
def test_a_swap_whose_answer_is_lost_is_not_undone(pushed):
    def lose(path, body, forward):
        answer = forward()
        return (504, b"") if path == "/_aliases" else answer

    assert pushed.through(lose).status == 1
    assert pushed.is_new()


def test_what_a_lost_connection_left_goes_with_the_next_push(pushed, server):
    batches = []

    def go_away(path, body, forward):
        batches.extend([path] * is_batch(path))
        return (502, b"") if len(batches) > 1 else forward()

    assert pushed.through(go_away).status == 1
    assert (pushed.titles("quokka"), len(server.indexes(pushed.name))) == (["Pay"], 2)
    pushed.push()
    assert pushed.is_new()


@only("opensearch")
def test_a_single_node_is_green(pushed, server):
    assert server.ask("GET", f"/_cluster/health/{pushed.name}")["status"] == "green"


@only("opensearch")
@pytest.mark.parametrize(("default", "expected"), [(2, ("2", None)), (None, ("0", "0-2"))])
def test_a_cluster_of_three_zones(pushed, server, default, expected):
    awareness = {
        "cluster.routing.allocation.awareness.attributes": "zone",
        "cluster.routing.allocation.awareness.force.zone.values": "a,b,c",
        "cluster.routing.allocation.awareness.balance": True,
        "cluster.default_number_of_replicas": default,
    }
    assert server.ask("PUT", "/_cluster/settings", {"persistent": awareness})["acknowledged"]
    try:
        assert pushed.push().err == ""
    finally:
        server.ask("PUT", "/_cluster/settings", {"persistent": dict.fromkeys(awareness)})
    assert pushed.is_new()
    [about] = server.ask("GET", f"/{pushed.name}/_settings").values()
    settings = about["settings"]["index"]
    assert (settings["number_of_replicas"], settings.get("auto_expand_replicas")) == expected


def test_someone_elses_index_is_never_touched(pushed, server):
    theirs = [f"{pushed.name}-metagen-{1:020}", f"{pushed.name}x"]
    for name in theirs:
        server.make(name)
    names = theirs[1:]
    if server.kind == "opensearch":
        names.append(f"{pushed.name}y")
        server.ask("PUT", f"/{theirs[1]}/_alias/{names[1]}")
    for name in names:
        run = pushed.push(name=name)
        assert (run.status, "metagen did not make" in run.err) == (2, True)
    assert pushed.push().status == 0
    assert len(server.indexes(pushed.name)) == 3 and set(theirs) < set(server.indexes(pushed.name))


def test_a_damaged_index_sends_nothing(pushed, site):
    whole = (site / "search-index.json").read_bytes()
    site.write({"search-index.json": whole[: whole.rindex(b"]") - 5]})
    assert pushed.push().status == 2
    assert pushed.is_as_it_was()
    site.write({"search-index.json": json.dumps(json.loads(whole), indent=2, sort_keys=True).encode("utf-8-sig")})
    assert pushed.push().status == 0
    assert pushed.is_new() and pushed.server.search(pushed.name, "cones")[0]["url"].startswith(URL)


def test_keys_come_from_the_environment_and_are_not_shown(pushed, monkeypatch):
    for name in ("MEILISEARCH_KEY", "OPENSEARCH_USER", "OPENSEARCH_PASSWORD"):
        monkeypatch.setenv(f"METAGEN_{name}", "quokka-key")
    refusal = {"message": "quokka-key is wrong", "error": {"reason": "quokka-key is wrong"}}
    run = pushed.through(lambda *_: (401, json.dumps(refusal).encode()))
    assert (run.status, "quokka" in run.err, "Check METAGEN_" in run.err) == (1, False, True)
    assert pushed.push("http://ada:quokka@127.0.0.1:1").status == 2


def test_a_refusal_without_words_is_explained(pushed):
    said = pushed.through(lambda *_: (401, b"")).err
    assert "access was refused (HTTP 401)" in said or "Unauthorized" in said  # Meilisearch's client has its own words.


@pytest.mark.needs("openssl")
def test_certificates_are_verified(pushed, server, tmp_path, monkeypatch):
    making = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    output_of("openssl", *making.split())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    with proxy(server, unchanged, context) as url:
        assert "certificate could not be verified" in pushed.push(url).err
        assert pushed.is_as_it_was()
        monkeypatch.setenv(
            "SSL_CERT_FILE" if server.kind == "opensearch" else "REQUESTS_CA_BUNDLE", str(tmp_path / "cert.pem")
        )
        assert pushed.push(url).status == 0
    pushed.replace_index([{"text": "kiln " * 1_000_000}])
    with proxy(server, unchanged, context, hangs_up_over=5000) as url:
        assert "may be too large" in pushed.push(url).err


def test_a_hosts_settings_name_its_output(pushed, server, tmp_path):
    settings = f"site_name: Mudlark\nsite_url: {URL}\nplugins: [{{metagen: {{index: data/all.json}}}}]\n"
    project = Folder(tmp_path / "project").write(
        {"mkdocs.yml": settings, "docs/guides/glaze.md": f"# Glaze\n\n{GLAZE}"}
    )
    python("-m", "mkdocs", "build", cwd=project.root)
    assert metagen("push", project / "mkdocs.yml", f"--{server.kind}", server.url, "--name", pushed.name).status == 0
    assert [(hit["url"], hit["folder"]) for hit in server.search(pushed.name, "")] == [
        (URL + "guides/glaze/", "guides")
    ]


@pytest.mark.parametrize("flag", ["--opensearch", "--meilisearch"])
def test_a_wrong_address_or_name_gives_one_line(site, serve, flag):
    assert "is not there" in site.run("push", flag, "http://127.0.0.1:1", "--name", "docs").err
    site.one(page())
    for url, name, message in (
        (f"http://127.0.0.1:{free_port()}", "docs", "no answer"),
        (serve(site.root), "docs", "HTTP 404"),
        ("localhost:7700", "docs", "a full one"),
        ("http://127.0.0.1:1", "*", "--name must be"),
    ):
        run = site.run("push", flag, url, "--name", name)
        assert (message in run.err, run.err.count("\n"), run.out) == (True, 1, "")


def test_synonyms_and_the_sites_abbreviations(pushed):
    texts = ["Ask for leave.", "Take time off.", "We give paid rest days (PRD).", "Book a PRD.", "Set the time."]
    pushed.replace_index([{"text": text} for text in texts])
    flags = f"--{pushed.server.kind}", pushed.server.url, "--name", pushed.name
    assert pushed.site.run("push", *flags, "--synonyms", "Leave,vacation,time off", "--synonyms", "C#,a=>b").status == 0
    assert sorted(pushed.titles("vacation")) == ["Page 0", "Page 1"]
    assert sorted(pushed.titles("PRD")) == ["Page 2", "Page 3"]
    assert "Page 3" in pushed.titles("paid rest days")
