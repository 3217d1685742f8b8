"""The command line: its arguments, its help, and the settings that it gives."""

import argparse
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from .. import __version__
from ..config import checks
from ..config.options import ADDITIVE, OPTIONS, SETTINGS_NAME, Config, checked_options, combined, defaults_in
from ..errors import UsageError, cause_of
from ..site.host_settings import Built
from ..system.reading import decode_file

_INTRODUCTION = """\
Gives every page and PDF of a site a title, description and keywords, and writes a search index.

  metagen audit site/              see how the site stands; changes nothing
  metagen audit mkdocs.yml         the same for what a plugin builds; or pelicanconf.py
  metagen apply site/ --dry-run    see what would change
  metagen apply site/              add the tags, in place
  metagen apply zensical.toml      the same for what Zensical has built
  metagen remove site/             take them out again, byte for byte"""
_STATUS = "Exit status: 0 done, 1 a file could not be written or the audit's gate failed, 2 wrong usage or settings."
_SETTINGS = Path(SETTINGS_NAME)
_NUMBERS = ("description_length", "max_keywords", "fail_under")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: --"):
            flags = [
                _flag(name)
                for name in (*OPTIONS, "config", "dry_run", "verbose", "out", "format", "output", "baseline", "limit")
            ]
            given = message.split()[2].partition("=")[0]
            message += f". The nearest option is {checks.nearest(given, set(flags) - {given})}"
        self.exit(2, f"metagen: {message}. See {self.prog} --help.\n")


def build_parser() -> argparse.ArgumentParser:
    """The parser for every command."""
    parser = _Parser(
        prog="metagen", description=_INTRODUCTION, epilog=_STATUS, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="version", version=f"metagen {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", title="commands")

    def command(name: str, purpose: str, takes_hosts: bool = False) -> argparse.ArgumentParser:
        site, kinds = ("SITE", ", or mkdocs.yml, zensical.toml or pelicanconf.py") if takes_hosts else ("DIR", "")
        sub = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            usage=f"metagen {name} {site}{' PAGE' if name == 'explain' else ''} [options]",
            prog=f"metagen {name}",
            epilog=_STATUS,
            allow_abbrev=False,
        )
        sub.add_argument("folder", type=Path, metavar=site, help=f"a folder of HTML pages and PDFs{kinds}")
        return sub

    apply = command("apply", "add the missing tags and write the search index", takes_hosts=True)
    apply.add_argument("--out", type=Path, metavar="DIR", help="write a tagged copy there, and leave the site alone")
    audit = command("audit", "report on the site's metadata, and change nothing", takes_hosts=True)
    formats = "text", "json", "csv", "html", "markdown", "github"
    audit.add_argument("--baseline", type=Path, metavar="FILE", help="an earlier audit's JSON: report only what is new")
    audit.add_argument("--format", choices=formats, help="default: by --output, else text")
    audit.add_argument("--output", type=Path, metavar="FILE", help="write the report there")
    explain = command("explain", "show one document's values and where they come from", takes_hosts=True)
    explain.add_argument("page", metavar="PAGE", help="its path in the site, its address, or its source's path")
    suggest = command("suggest", "ask a language model for descriptions, and add them to the corrections", True)
    suggest.add_argument("--command", dest="program", metavar='"PROGRAM ARGS"', help="ask this program")
    suggest.add_argument("--questions", metavar="FILE", help="write a sheet for any assistant; - is standard output")
    suggest.add_argument("--answers", metavar="FILE", help="read its reply; - is standard input")
    suggest.add_argument("--url", help="ask the server at this address; its key comes from METAGEN_API_KEY")
    suggest.add_argument("--model", metavar="NAME", help="the model's name, which is saved with its answers")
    suggest.add_argument("--send-private", action="store_true", help="let a site behind a login leave this machine")
    suggest.add_argument("--limit", type=int, metavar="N", help="ask about at most N documents, the weakest first")
    suggest.add_argument("--dry-run", action="store_true", help="show what would be sent, and send nothing")
    export = command("export", "write corrections and suggestions into the sources' front matter", takes_hosts=True)
    export.add_argument("--derived", action="store_true", help="also write the derived values that are not weak")
    export.add_argument("--dry-run", action="store_true", help="show each change, and write nothing")
    push = command("push", "send the built site's index to a search server", takes_hosts=True)
    server = push.add_mutually_exclusive_group(required=True)
    server.add_argument("--opensearch", metavar="URL", help="logs in as METAGEN_OPENSEARCH_USER and _PASSWORD")
    server.add_argument("--meilisearch", metavar="URL", help="its key comes from METAGEN_MEILISEARCH_KEY")
    push.add_argument("--name", required=True, help="the name by which searchers ask for the index")
    _add_options(push, ("index", "site_url", "synonyms"))
    remove = command("remove", "take out all that metagen wrote")
    _add_options(remove, ("index", "touch", "cache_dir"))
    for sub in (apply, remove):
        sub.add_argument("--dry-run", action="store_true", help="show each change, and write nothing")
        sub.add_argument("-v", "--verbose", action="store_true", help="name each document that is left out, and why")
    for sub in (apply, audit, explain, suggest, export):
        _add_options(sub, OPTIONS)
    return parser


def config_from(arguments: argparse.Namespace, build: Built | None = None) -> Config:
    """The settings: those under the plugin if the site has a host, then those of a file, and then the flags.

    A plugin never reads `metagen.toml`, so under one that file counts only if it is named. Zensical has no plugin.
    """
    given: dict[str, Any] = {
        name: value for name, value in vars(arguments).items() if name in OPTIONS and value is not None
    }
    for name in given.keys() & _NUMBERS:
        given[name] = _number(given[name])
    if "extra_tags" in given:
        given["extra_tags"] = dict(tag.partition("=")[::2] for tag in given["extra_tags"])
    file = arguments.config or _SETTINGS
    host = build.host if build else None
    options = build.config.changes if build else defaults_in(file.parent)
    if arguments.config or (file.is_file() and (not host or host.plugin == "Zensical")):
        options = combined(options, _read_settings(file))
    return Config(**combined(options, checked_options(given, Path())))


def has_settings(arguments: argparse.Namespace, config: Config) -> bool:
    """Whether the user has said what to keep out, in a file or with flags, even if that is nothing."""
    return bool(arguments.config or _SETTINGS.is_file() or arguments.exclude or config.keeps_words_out)


def _add_options(parser: argparse.ArgumentParser, names: Iterable[str]) -> None:
    settings = parser.add_argument_group("settings")
    older = parser.add_argument_group(
        "older tools' options", "For users of the Meta Tag generator, NetInsert and Tipue Search."
    )
    settings.add_argument(
        "--config", type=Path, metavar="FILE", help="a TOML file of these settings (default: metagen.toml)"
    )
    for name in names:
        about = OPTIONS[name].metadata
        group = older if about["older"] else settings
        shown = argparse.SUPPRESS if name == "theme_search" else about["help"]
        if about["value"]:
            action = "append" if name in ADDITIVE else "store"
            group.add_argument(_flag(name), action=action, metavar=about["value"], help=shown)
        else:
            group.add_argument(_flag(name), action=argparse.BooleanOptionalAction, help=shown)
    settings.add_argument("--no-index", dest="index", action="store_false", default=None, help="write no JSON index")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _number(text: str) -> object:
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text


def _read_settings(file: Path) -> dict[str, Any]:
    try:
        return checked_options(tomllib.loads(decode_file(file.read_bytes())), file.parent)
    except OSError as error:
        raise UsageError(f"{file}: {cause_of(error)}.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file} is not valid TOML: {error}.") from None
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None
