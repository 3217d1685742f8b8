"""What a run leaves word of for the next one. The index holds it, and without an index a small file of its own."""

from ..site.own_files import KEEPS_WORDS_OUT, json_opening
from ..site.site import Site
from .output import Output, OutputContext, Written

_PATH = ".metagen.json"


def facts_of_the_run(site: Site) -> dict[str, str]:
    """Which plugin built the folder or, for the command, whether its settings kept anything out."""
    if site.plugin:
        return {"plugin": site.plugin}
    return {KEEPS_WORDS_OUT: "yes"} if site.config.keeps_words_out else {}


def _write(context: OutputContext, path: str) -> Written:
    opening = json_opening(path, **facts_of_the_run(context.site))
    return Written(context.publisher.write(path, [opening, b' "pages": []}\n']))


STAMP = Output(
    paths=lambda site: [_PATH] if facts_of_the_run(site) and not site.config.index else [],
    write=_write,
    is_usual_path=lambda path, config: path == _PATH,
)
