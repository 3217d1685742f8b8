"""Rules that keep visitors out, beyond what a real Apache can show: doubt, IIS, robots.txt and permissions."""

import os
import stat

import pytest

from sites import SECRET, links, page, python

PUBLIC = ["a.html", "index.html"]
EVERY = [*PUBLIC, "staff/pay.html"]


def web_root(site, files):
    pages = {"index.html": page("Home", links(*EVERY)), "a.html": page(), "staff/pay.html": page("Pay", f"<p>{SECRET}")}
    return site.write(pages | files)


def iis(settings):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<configuration><system.webServer>{settings}</system.webServer></configuration>'


def filtering(settings):
    return iis(f"<security><requestFiltering>{settings}</requestFiltering></security>")


def rewrite(match, action, conditions=""):
    return iis(
        f'<rewrite><rules><rule name="r"><match url="{match}"/>{conditions}<action {action}/></rule></rules></rewrite>'
    )


def authorization(entries):
    return iis(f"<security><authorization>{entries}</authorization></security>")


def sitemap(base):
    return "<urlset>" + "".join(f"<url><loc>{base}{path}</loc></url>" for path in PUBLIC) + "</urlset>"


@pytest.mark.parametrize(
    "files",
    [
        {
            "staff/web.config": authorization(
                '<remove users="*" roles="" verbs=""/><add accessType="Allow" roles="hr"/>'
            )
        },
        {"staff/web.config": authorization("<add accessType='Deny' users='?'/>")},
        {"staff/web.config": iis('<security><ipSecurity allowUnlisted="False"/></security>')},
        {"staff/web.config": iis('<handlers accessPolicy="None"/>')},
        {
            "staff/web.config": iis(
                '<handlers><add name="no" path="*.html" verb="*" type="System.Web.HttpForbiddenHandler"/></handlers>'
            )
        },
        {
            "staff/web.config": filtering(
                '<fileExtensions><add fileExtension=".HTML" allowed="false"/></fileExtensions>'
            )
        },
        {"staff/web.config": iis('<httpRedirect enabled="true" destination="/a.html" exactDestination="true"/>')},
        {
            "staff/web.config": iis(
                '<httpProtocol><customHeaders><add name="X-Robots-Tag" value="noindex"/></customHeaders></httpProtocol>'
            )
        },
        {"web.config": filtering('<denyUrlSequences><add sequence="/staff"/></denyUrlSequences>')},
        {
            "web.config": filtering('<hiddenSegments><add segment="Staff"/></hiddenSegments>').replace(
                "<configuration", '<configuration xmlns="urn:x"'
            )
        },
        {"web.config": rewrite("^staff/", 'type="CustomResponse" statusCode="403"')},
        {
            "web.config": rewrite(
                "pay",
                'type="Redirect" url="/a.html"',
                '<conditions><add input="{HTTP_COOKIE}" pattern="member" negate="true"/></conditions>',
            )
        },
        {
            "web.config": iis('<rewrite><rules configSource="more.config"/></rewrite>'),
            "more.config": '<rules><rule name="r"><match url="pay"/><action type="AbortRequest"/></rule></rules>',
        },
        {
            "web.config": '<configuration><location path="staff\\pay.html"><system.web><authorization><allow roles="hr"/><deny users="*"/></authorization></system.web></location></configuration>'
        },
        {".htaccess": "Require valid-user", "staff/.htaccess": "Require group hr"},
        {".htaccess": "Header set X-Robots-Tag noindex\nRedirectMatch 403 /staff/"},
        {".htaccess": "Redirect 403 /club/staff", "sitemap.xml": sitemap("https://example.org/club/")},
        {"robots.txt": "User-agent: *\nAllow: /$\nAllow: /a.html\nDisallow: /"},
        {"robots.txt": "User-agent: *\nDisallow: /club/staff/", "sitemap.xml": sitemap("https://example.org/club/")},
    ],
)
def test_a_definite_bar_is_not_lifted_by_include(site, files):
    before = web_root(site, files).snapshot()
    site.apply("--include", "*")
    assert list(site.index()) == PUBLIC
    assert (site / "staff/pay.html").read_bytes() == before["staff/pay.html"]


@pytest.mark.parametrize(
    "files",
    [
        {"staff/web.config": iis('<!-- <deny users="*"/> -->')},
        {"staff/web.config": authorization('<add accessType="Deny" users="mallory"/>')},
        {"staff/web.config": authorization('<clear/><add accessType="Allow" users="*"/>')},
        {
            "staff/web.config": '<configuration><system.web><authorization><allow users="*"/><deny users="?"/></authorization></system.web></configuration>'
        },
        {
            "staff/web.config": '<configuration><system.web><authorization><deny users="*" verbs="POST"/></authorization></system.web></configuration>'
        },
        {"staff/web.config": iis('<httpRedirect enabled="true" destination="https://new.example/staff"/>')},
        {"staff/web.config": rewrite("(.*)", 'type="Redirect" url="https://{HTTP_HOST}/staff/{R:1}"')},
        {
            "web.config": rewrite(
                "staff",
                'type="Rewrite" url="index.html"',
                '<conditions><add input="{REQUEST_FILENAME}" matchType="IsFile" negate="true"/></conditions>',
            )
        },
        {"web.config": authorization('<add accessType="Deny" users="?"/>')},
        {".htaccess": "Header set X-Robots-Tag noindex"},
        {".htaccess": "RewriteEngine On\nRewriteCond %{HTTP_HOST} ^staging\nRewriteRule .* - [F]"},
        {".htaccess": "Redirect 301 /staff https://new.example/staff"},
        {
            "staff/.htaccess": "RewriteEngine On\nRewriteCond %{HTTP:X-Forwarded-Proto} !https\nRewriteRule ^ https://%{HTTP_HOST}%{REQUEST_URI} [L,R=301]"
        },
        {"staff/.htaccess": "\ufeffRequire all granted".encode("utf-16-le")},
        {"robots.txt": "User-agent: *\nAllow: /css/\nDisallow: /"},
    ],
)
def test_what_bars_no_document(site, files):
    web_root(site, files).apply()
    assert list(site.index()) == EVERY


@pytest.mark.parametrize(
    ("path", "rules", "named"),
    [
        (".htaccess", "RewriteEngine On\nRewriteCond %{TIME_HOUR} <09\nRewriteRule ^staff/ - [F]", ".htaccess, line 3"),
        ("staff/.htaccess", "<IfDefine CLOSED>\nRequire all denied\n</IfDefine>", "staff/.htaccess, line 2"),
        (
            "staff/.htaccess",
            "<If \"md5(%{REQUEST_URI}) == 'x'\">\nRequire all denied\n</If>",
            "staff/.htaccess, line 2",
        ),
        ("staff/.htaccess", "<FilesMatch \\p{L}>\nRequire all denied\n</FilesMatch>", "staff/.htaccess, line 2"),
        ("staff/web.config", "<configuration><deny", "staff/web.config, which cannot be read as XML"),
    ],
)
def test_a_denial_that_cannot_be_scoped_is_named_and_can_be_lifted(site, path, rules, named):
    assert f"{named}: this may bar 1 document" in web_root(site, {path: rules}).apply()
    assert list(site.index()) == PUBLIC
    site.apply("--include", "staff/")
    assert list(site.index()) == EVERY


@pytest.mark.parametrize(
    "files",
    [
        {"robots.txt": "SITEMAP: https://example.org/maps/all.txt", "maps/all.txt": "https://example.org/a.html\n"},
        {
            "sitemap_index.xml": "<sitemapindex><loc>https://example.org/d/1.xml</loc><loc>https://example.org/d/sitemap_index.xml</loc></sitemapindex>",
            "1.xml": sitemap("https://example.org/d/"),
        },
    ],
)
def test_sitemaps_under_other_names(site, files):
    web_root(site, files | {"index.html": page("Home")}).apply()
    assert list(site.index()) == PUBLIC


@pytest.mark.parametrize("folder", ["_private", "_vti_cnf", "x/_VTI_PVT"])
def test_frontpages_own_folders(site, folder):
    site.write({"a.html": page(), f"{folder}/a.html": page("Pay", f"<p>{SECRET}")}).apply("--include", "*")
    assert list(site.index()) == ["a.html"]


@pytest.mark.parametrize(("path", "mode"), [("staff/pay.html", 0o600), ("staff/pay.html", 0o640), ("staff", 0o750)])
def test_a_document_that_fewer_can_read_stays_out(site, path, mode):
    (web_root(site, {}) / path).chmod(mode)
    assert "staff/pay.html: left out: readable by fewer than the home page" in site.apply("-v", "--search-box")
    assert "zanzibar" not in site.ours()


def test_outputs_have_the_home_pages_readers(site):
    def modes():
        made = [
            site / "search-index.json",
            site / "tipuesearch_content.js",
            site / "metagen",
            *(site / "metagen").rglob("*"),
        ]
        return {(file.is_dir(), stat.S_IMODE(file.stat().st_mode), file.stat().st_gid) for file in made}

    group = 5678 if os.geteuid() == 0 else os.getegid()
    os.chown(web_root(site, {}) / "index.html", -1, group)
    python("-m", "metagen_core", "apply", site.root, "--search-box", "--tipue", umask=0o077)
    assert modes() == {(False, 0o644, group), (True, 0o755, group)}
    (site / "index.html").chmod(0o640)
    site.apply("--search-box", "--tipue")
    assert modes() == {(False, 0o640, group), (True, 0o750, group)}
    assert list(site.index()) == EVERY


AS_ROOT = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file to any group")


def mode_of(file):
    return stat.S_IMODE(file.stat().st_mode)


def test_a_team_that_may_write_the_home_page_may_write_the_index(site):
    (web_root(site, {}) / "index.html").chmod(0o664)
    site.apply()
    assert mode_of(site / "search-index.json") == 0o664


def test_the_index_is_at_no_moment_open_to_more_readers(site, monkeypatch):
    asked = []

    def spy(path, flags, mode=0o777, real=os.open, **options):
        if flags & os.O_CREAT and str(path).startswith(str(site.root)):
            asked.append(mode)
        return real(path, flags, mode, **options)

    (web_root(site, {}) / "index.html").chmod(0o640)
    monkeypatch.setattr(os, "open", spy)
    site.apply()
    assert set(asked) == {0o600}


@AS_ROOT
def test_a_document_for_another_group_stays_out(site):
    web_root(site, {})
    for path, group in ("index.html", 5678), ("staff/pay.html", 8765):
        os.chown(site / path, -1, group)
        (site / path).chmod(0o640)
    site.apply()
    assert list(site.index()) == PUBLIC


@AS_ROOT
def test_an_index_that_cannot_have_the_home_pages_group_is_for_no_group(site, monkeypatch):
    def refuse(*_):
        raise PermissionError

    os.chown(web_root(site, {}) / "index.html", -1, 5678)
    (site / "index.html").chmod(0o640)
    monkeypatch.setattr(os, "chown", refuse)
    site.run("apply")
    assert mode_of(site / "search-index.json") == 0o600
