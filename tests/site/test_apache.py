"""What a real Apache refuses is not indexed, and what it serves is."""

import http.client
import os
import re
import shutil
import socket
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from metagen_core.site.access.server import VISITOR
from processes import started, wait_until
from sites import Folder, links, page, program

pytestmark = pytest.mark.needs("apache2")

PAGES = ["index.html", "a.html", "staff/index.html", "staff/pay.html", "staff/open/rota.html", "staffing/b.htm"]
MODULES = """mpm_prefork authz_core authz_host authz_user authz_groupfile authn_core authn_file auth_basic access_compat
    alias dir env headers mime rewrite setenvif"""
LOGIN = "AuthType Basic\nAuthName staff\nAuthUserFile /dev/null\nRequire valid-user\n"
ON = "RewriteEngine On\n"

# A rule goes into the top folder, unless a mapping gives each folder's.
RULES = [
    {"staff": LOGIN},
    {"staff": "require\tall  denied"},
    {"staff": 'Require "all" "granted"'},
    {"staff": "Require all \\\n  denied"},
    {"staff": "Require ip 10.0.0.0/8 192.168"},
    {"staff": "Require ip 10\nRequire all granted"},
    {"staff": "<RequireAll>\nRequire all granted\nRequire not ip 192.0.2.4\n</RequireAll>"},
    {
        "staff": "<RequireAll>\nRequire all granted\n<RequireAny>\nRequire ip 10\nRequire env KEY\n</RequireAny>\n</RequireAll>"
    },
    {"staff": "<RequireAll>\nRequire all granted\n<RequireNone>\nRequire env BOT\n</RequireNone>\n</RequireAll>"},
    {"staff": "Require method GET POST"},
    {"staff": "Require expr %{HTTP_COOKIE} =~ /member=1/"},
    {"staff": LOGIN, "staff/open": "Require all granted"},
    {"staff": LOGIN, "staff/open": "Satisfy Any\nAllow from all"},
    {"staff": LOGIN, "staff/open": "AuthMerging And\nRequire all granted"},
    {"staff": LOGIN, "staff/open": "Options -Indexes"},
    {"staff": LOGIN, "staff/open": "<Limit PUT>\nRequire all denied\n</Limit>"},
    {"staff": LOGIN + "Order deny,allow\nDeny from all\nAllow from 10.\nSatisfy any"},
    {"staff": LOGIN + "<Files index.html>\nRequire all granted\n</Files>"},
    {"staff": "Deny from all", "staff/open": "Require all granted"},
    {"staff": "Deny from all", "staff/open": "Allow from all"},
    {"staff": "Order allow,deny"},
    {"staff": "Order Allow,Deny\nAllow from all\nDeny from 192.0.2.4"},
    {"staff": "order allow,deny\nallow from all\ndeny from all"},
    {"staff": "Order deny,allow\nDeny from all\nAllow from all"},
    {"staff": "Deny from 192.0.2.4 all"},
    {"staff": "<Limit GET POST>\nDeny from all\n</Limit>"},
    {"staff": "<Limit PUT DELETE>\nRequire valid-user\n</Limit>"},
    {"staff": "<LimitExcept GET HEAD>\nRequire all denied\n</LimitExcept>"},
    {"staff": "<LimitExcept POST>\nRequire all denied\n</LimitExcept>"},
    {"staff": "<IfModule mod_authz_core.c>\nRequire all denied\n</IfModule>"},
    {"staff": "<IfModule !mod_authz_core.c>\nDeny from all\n</IfModule>"},
    {"staff": "<IfVersion >= 2.4>\nRequire all denied\n</IfVersion>"},
    {"staff": "<IfVersion < 2.4>\nDeny from all\n</IfVersion>"},
    {"staff": "<Files *.html>\nRequire all denied"},
    {"staff": "# Require all denied\r\nAuthType Basic\r\nAuthName unused\r\n"},
    "<Files 'pay.html'>\nRequire all denied\n</Files>",
    '<Files ~ "^(pay|rota)\\.">\nDeny from all\n</Files>',
    '<FilesMatch "(?i)\\.HTM$">\nRequire all denied\n</FilesMatch>',
    '<FilesMatch "^[[:alpha:]]\\.">\nRequire all denied\n</FilesMatch>',
    '<FilesMatch "\\.(bak|inc)$">\nRequire all denied\n</FilesMatch>',
    "Require all denied\n<Files index.html>\nRequire all granted\n</Files>",
    {"": "Require all denied", "staff/open": "Require all granted"},
    "SetEnvIf Request_URI ^/staff/ inside\nOrder allow,deny\nAllow from all\nDeny from env=inside",
    f"SetEnvIf Request_URI !^x nothing\nSetEnvIf Request_URI ^/(index|a)\\. open\n{LOGIN}Require env open",
    "SetEnvIfNoCase User-Agent badbot bot\nOrder allow,deny\nAllow from all\nDeny from env=bot",
    f'<If "%{{REQUEST_URI}} =~ m#^/staff/#">\n{LOGIN}</If>',
    "<If \"%{REQUEST_URI} -strmatch '/staff/*' && !(%{REQUEST_URI} =~ /rota/i)\">\nRequire all denied\n</If>",
    "<If \"%{REQUEST_URI} in {'/a.html', '/index.html'}\">\nRequire all granted\n</If>\n<Else>\nRequire all denied\n</Else>",
    {"staff": "<If \"%{HTTP_USER_AGENT} == 'BadBot' || -n req('X-Debug')\">\nRequire all denied\n</If>"},
    {"staff": "<If \"! -R '10.0.0.0/8'\">\nRequire all denied\n</If>"},
    ON + "RewriteRule ^staff/ - [F]",
    ON + "RewriteRule ^STAFF/p - [nc,L,forbidden]",
    ON + 'RewriteRule "^staff/(.*)$" "-" "[R=404,L]"',
    ON + "RewriteRule ^a\\.html$ - [G]",
    ON + "RewriteRule !^(index|a)\\.html$ - [F]",
    ON + "RewriteRule ^staff/open/ - [L]\nRewriteRule ^staff/ - [F]",
    ON + "RewriteRule rota - [S=1]\nRewriteRule ^staff/ - [F]",
    ON + "RewriteRule ^staff/ - [C]\nRewriteRule pay - [F]",
    ON + "RewriteCond %{REQUEST_URI} ^/staff/ [OR]\nRewriteCond %{REQUEST_URI} b\\.htm\nRewriteRule .* - [F]",
    ON + "RewriteRule ^staff/ - [Env=area:Staff]\nRewriteCond %{ENV:area} =Staff\nRewriteRule ^ - [f]",
    ON + "RewriteCond %{HTTP_COOKIE} !member=1\nRewriteRule ^staff/ /a.html [R,L]",
    ON + "RewriteCond %{REMOTE_ADDR} !^10\\.\nRewriteRule ^staff/ - [F]",
    ON + "RewriteCond %{HTTP_USER_AGENT} (BadBot|Wget) [NC]\nRewriteRule ^staff - [F]",
    ON + "RewriteCond %{QUERY_STRING} base64_encode [OR]\nRewriteCond %{REQUEST_METHOD} ^TRACE\nRewriteRule ^s - [F]",
    ON + "RewriteCond %{HTTP_REFERER} !^$\nRewriteCond %{HTTP_REFERER} !example\nRewriteRule \\.htm$ - [F]",
    ON + "RewriteCond %{REQUEST_FILENAME} !-f\nRewriteCond %{REQUEST_FILENAME} !-d\nRewriteRule . /index.html [L]",
    ON + "RewriteRule ^staff/.+ a.html [L]",
    ON + "RewriteRule ^staff/pay\\.html$ /staffing/b.htm [R=301]",
    ON + "RewriteCond %{THE_REQUEST} /index\\.html\nRewriteRule ^(.*)index\\.html$ /$1 [R=301,L]",
    ON
    + "RewriteCond %{THE_REQUEST} \\s/(.+)\\.html\nRewriteRule ^ /%1 [R=301,L]\n"
    + "RewriteCond %{REQUEST_FILENAME}.html -f\nRewriteRule ^(.*)$ $1.html [L]",
    ON
    + "RewriteCond %{HTTP_HOST} !^www\\.\nRewriteRule ^(.*)$ http://www.%{HTTP_HOST}/$1 [R=301,L]\nRewriteRule pay - [F]",
    "RewriteEngine Off\nRewriteRule ^staff/ - [F]",
    {"": ON + "RewriteRule pay - [F]", "staff": ON},
    {"": ON + "RewriteRule pay - [F]", "staff": ON + "RewriteOptions Inherit"},
    {"": ON + "RewriteOptions InheritDown\nRewriteRule pay - [F]", "staff": "RewriteRule ^open/ - [F]"},
    {"": ON + "RewriteRule pay - [F]", "staff": "Options -Indexes"},
    {"staff": ON + "RewriteRule ^pay\\.html$ - [L,F]"},
    "Redirect 403 /staff",
    "Redirect gone /a.html",
    "RedirectPermanent /staff/pay.html /a.html",
    "Redirect /staff/ /staffing/",
    "RedirectMatch 404 ^/staff/.*/",
    "RedirectMatch 404 /\\.git",
    {"staff": "Redirect 404"},
    {"staff": 'Header set X-Robots-Tag "noindex, nofollow"', "staff/open": "Header unset X-Robots-Tag"},
    {"staff": "Header always append X-Robots-Tag none"},
    {"staff": 'Header set X-Robots-Tag "otherbot: noindex"'},
    {"staff": "Header set X-Robots-Tag noarchive"},
    '<FilesMatch "\\.htm$">\nHeader set X-Robots-Tag "googlebot: noindex"\n</FilesMatch>',
    "SetEnvIf Request_URI pay hide\nHeader set X-Robots-Tag noindex env=hide",
]


@pytest.fixture(scope="module")
def apache():
    """The server's document root, and its port on the loopback address."""
    with tempfile.TemporaryDirectory() as name, socket.socket() as probe:
        home = Path(name)
        home.chmod(0o755)  # Started by root, Apache serves as another user.
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        settings = [
            f"LoadModule {module}_module /usr/lib/apache2/modules/mod_{module}.so" for module in MODULES.split()
        ]
        settings += [f"Listen 127.0.0.1:{port}", "ServerName localhost", f"PidFile {home}/pid", f"ErrorLog {home}/log"]
        settings += [f"DocumentRoot {home}/site", "TypesConfig /dev/null", "DirectoryIndex index.html"]
        settings += [
            "<Directory />",
            "AllowOverride All",
            "Options FollowSymLinks",
            "Require all granted",
            "</Directory>",
        ]
        settings += ["User #65534", "Group #65534"] if os.geteuid() == 0 else []
        Folder(home).write({"httpd.conf": "\n".join(settings), "site/index.html": ""})

        def answers():
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=10):
                return True

        with started(program("apache2"), "-X", "-d", home, "-f", home / "httpd.conf") as server:
            wait_until(lambda: server.poll() is not None or answers(), "Apache")
            yield home / "site", port


def is_served(port, path):
    """Whether a browser ends up with this very page, free to index. Whatever the host's name, it asks our server."""
    address, host = f"/{path}", "example.org"
    for _ in range(5):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
            connection.request("GET", address, headers={"Host": host, "User-Agent": VISITOR["HTTP_USER_AGENT"]})
            response = connection.getresponse()
            body, location = response.read().decode(), urlsplit(response.getheader("Location", ""))
        if response.status not in (301, 302):
            barred = re.search("^(googlebot: )?(noindex|none)", response.getheader("X-Robots-Tag", ""))
            return response.status == 200 and f"<title>Page {path}<" in body and not barred
        address, host = location.path, location.netloc or host
    return False


def web_root(root, rules):
    shutil.rmtree(root)
    rules = rules if isinstance(rules, dict) else {"": rules}
    pages = {path: page(f"Page {path}", links(*(f"/{other}" for other in PAGES))) for path in PAGES}
    return Folder(root).write(pages | {f"{folder}/.htaccess".lstrip("/"): text for folder, text in rules.items()})


@pytest.mark.parametrize("rules", RULES, ids=range(len(RULES)))
def test_the_index_agrees_with_apache(apache, rules):
    root, port = apache
    site = web_root(root, rules)
    served = sorted(path for path in PAGES if is_served(port, path))
    site.apply()
    assert served
    assert list(site.index()) == served


def test_rules_in_a_linked_file(apache):
    root, port = apache
    site = web_root(root, {})
    (root.parent / "rules").write_text(LOGIN)
    (root / "staff/.htaccess").symlink_to(root.parent / "rules")
    site.apply()
    assert (
        list(site.index())
        == [path for path in sorted(PAGES) if is_served(port, path)]
        == ["a.html", "index.html", "staffing/b.htm"]
    )
