"""The facts that a run leaves for the next one. They go into the index or, without one, into a small file."""

from ..site.own_files import KEEPS_WORDS_OUT, json_opening
from ..site.site import Site
from .output import Output, OutputContext, Written

_PATH = ".metagen.json"


def facts_of_the_run(site: Site) -> dict[str, str]:
    """Returns which plugin built the folder or, for the command, whether its settings kept any text out."""
    if site.plugin:
        return {"plugin": site.plugin}
    if site.config.keeps_words_out:
        return {KEEPS_WORDS_OUT: "yes"}
    return {}


def _paths(site: Site) -> list[str]:
    if facts_of_the_run(site) and not site.config.index:
        return [_PATH]
    return []


def _write(context: OutputContext, path: str) -> Written:
    opening = json_opening(path, **facts_of_the_run(context.site))
    return Written(context.publisher.write(path, [opening, b' "pages": []}\n']))


STAMP = Output(
    paths=_paths,
    write=_write,
    is_usual_path=lambda path, config: path == _PATH,
)
