"""The command line: its commands, their arguments, and its help."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn, TypeAlias

from .. import __version__
from ..config import checks
from ..config.options import ADDITIVE, OPTIONS

_INTRODUCTION = """\
Gives every page and PDF of a site a title, description and keywords, and writes a search index.

  metagen audit site/              see how the site stands; changes nothing
  metagen audit mkdocs.yml         the same for what a plugin builds; or pelicanconf.py
  metagen apply site/ --dry-run    see what would change
  metagen apply site/              add the tags, in place
  metagen apply zensical.toml      the same for what Zensical has built
  metagen remove site/             take them out again, byte for byte"""
_STATUS = "Exit status: 0 done, 1 a file could not be written or the audit's gate failed, 2 wrong usage or settings."
_REPORT_FORMATS = ("text", "json", "csv", "html", "markdown", "github")
_OTHER_FLAGS = ("config", "dry_run", "verbose", "out", "format", "output", "baseline", "limit")
"""Besides the options, these are offered in place of a mistyped flag."""

_Commands: TypeAlias = "argparse._SubParsersAction[_Parser]"


class _Parser(argparse.ArgumentParser):
    """A parser whose errors are one line long, and name the nearest option to a mistyped one."""

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: --"):
            first_argument = message.removeprefix("unrecognized arguments: ").split()[0]
            mistyped = first_argument.partition("=")[0]
            flags = {_flag(name) for name in (*OPTIONS, *_OTHER_FLAGS)}
            message += f". The nearest option is {checks.nearest(mistyped, flags - {mistyped})}"
        self.exit(2, f"metagen: {message}. See {self.prog} --help.\n")


def build_parser() -> argparse.ArgumentParser:
    """Returns the parser for every command."""
    parser = _Parser(
        prog="metagen", description=_INTRODUCTION, epilog=_STATUS, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="version", version=f"metagen {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", title="commands")
    _add_apply(commands)
    _add_audit(commands)
    _add_explain(commands)
    _add_suggest(commands)
    _add_export(commands)
    _add_push(commands)
    _add_remove(commands)
    return parser


def _add_apply(commands: _Commands) -> None:
    apply = _add_command(commands, "apply", "add the missing tags and write the search index")
    apply.add_argument("--out", type=Path, metavar="DIR", help="write a tagged copy there, and leave the site alone")
    _add_dry_run_and_verbose(apply)
    _add_options(apply, OPTIONS)


def _add_audit(commands: _Commands) -> None:
    audit = _add_command(commands, "audit", "report on the site's metadata, and change nothing")
    audit.add_argument("--baseline", type=Path, metavar="FILE", help="an earlier audit's JSON: report only what is new")
    audit.add_argument("--format", choices=_REPORT_FORMATS, help="default: by --output, else text")
    audit.add_argument("--output", type=Path, metavar="FILE", help="write the report there")
    _add_options(audit, OPTIONS)


def _add_explain(commands: _Commands) -> None:
    explain = _add_command(commands, "explain", "show one document's values and where they come from")
    explain.usage = "metagen explain SITE PAGE [options]"
    explain.add_argument("page", metavar="PAGE", help="its path in the site, its address, or its source's path")
    _add_options(explain, OPTIONS)


def _add_suggest(commands: _Commands) -> None:
    purpose = "ask a language model for descriptions, and add them to the corrections"
    suggest = _add_command(commands, "suggest", purpose)
    suggest.add_argument("--command", dest="program", metavar='"PROGRAM ARGS"', help="ask this program")
    suggest.add_argument("--questions", metavar="FILE", help="write a sheet for any assistant; - is standard output")
    suggest.add_argument("--answers", metavar="FILE", help="read its reply; - is standard input")
    suggest.add_argument("--url", help="ask the server at this address; its key comes from METAGEN_API_KEY")
    suggest.add_argument("--model", metavar="NAME", help="the model's name, which is saved with its answers")
    suggest.add_argument("--send-private", action="store_true", help="let a site behind a login leave this machine")
    suggest.add_argument("--limit", type=int, metavar="N", help="ask about at most N documents, the weakest first")
    suggest.add_argument("--dry-run", action="store_true", help="show what would be sent, and send nothing")
    _add_options(suggest, OPTIONS)


def _add_export(commands: _Commands) -> None:
    export = _add_command(commands, "export", "write corrections and suggestions into the sources' front matter")
    export.add_argument("--derived", action="store_true", help="also write the derived values that are not weak")
    export.add_argument("--dry-run", action="store_true", help="show each change, and write nothing")
    _add_options(export, OPTIONS)


def _add_push(commands: _Commands) -> None:
    push = _add_command(commands, "push", "send the built site's index to a search server")
    server = push.add_mutually_exclusive_group(required=True)
    server.add_argument("--opensearch", metavar="URL", help="logs in as METAGEN_OPENSEARCH_USER and _PASSWORD")
    server.add_argument("--meilisearch", metavar="URL", help="its key comes from METAGEN_MEILISEARCH_KEY")
    push.add_argument("--name", required=True, help="the name by which searchers ask for the index")
    _add_options(push, ("index", "site_url", "synonyms"))


def _add_remove(commands: _Commands) -> None:
    remove = _add_command(commands, "remove", "take out all that metagen wrote", takes_hosts=False)
    _add_options(remove, ("index", "touch", "cache_dir"))
    _add_dry_run_and_verbose(remove)


def _add_command(commands: _Commands, name: str, purpose: str, takes_hosts: bool = True) -> argparse.ArgumentParser:
    """Adds a command whose first argument is a folder, or also a host's settings if it `takes_hosts`."""
    site_metavar = "DIR"
    site_help = "a folder of HTML pages and PDFs"
    if takes_hosts:
        site_metavar = "SITE"
        site_help += ", or mkdocs.yml, zensical.toml or pelicanconf.py"
    command = commands.add_parser(
        name,
        help=purpose,
        description=f"{purpose[0].upper()}{purpose[1:]}.",
        usage=f"metagen {name} {site_metavar} [options]",
        prog=f"metagen {name}",
        epilog=_STATUS,
        allow_abbrev=False,
    )
    command.add_argument("folder", type=Path, metavar=site_metavar, help=site_help)
    return command


def _add_dry_run_and_verbose(command: argparse.ArgumentParser) -> None:
    command.add_argument("--dry-run", action="store_true", help="show each change, and write nothing")
    command.add_argument("-v", "--verbose", action="store_true", help="name each document that is left out, and why")


def _add_options(command: argparse.ArgumentParser, names: Iterable[str]) -> None:
    """Adds a flag for each of the named options, and `--config`."""
    settings = command.add_argument_group("settings")
    older = command.add_argument_group(
        "older tools' options", "For users of the Meta Tag generator, NetInsert and Tipue Search."
    )
    settings.add_argument(
        "--config", type=Path, metavar="FILE", help="a TOML file of these settings (default: metagen.toml)"
    )
    for name in names:
        option = OPTIONS[name].metadata
        group = older if option["older"] else settings
        help_text = argparse.SUPPRESS if name == "theme_search" else option["help"]
        if option["value"]:
            action = "append" if name in ADDITIVE else "store"
            group.add_argument(_flag(name), action=action, metavar=option["value"], help=help_text)
        else:
            group.add_argument(_flag(name), action=argparse.BooleanOptionalAction, help=help_text)
    settings.add_argument("--no-index", dest="index", action="store_false", default=None, help="write no JSON index")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
