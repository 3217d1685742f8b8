"""Says that a plugin built the folder, where there is no index to say so."""

from ..site.own_files import json_opening
from .output import Material, Output, Written

_PATH = ".metagen.json"


def _write(material: Material, path: str) -> Written:
    opening = json_opening(path, plugin=material.site.plugin)
    return Written(material.publisher.write(path, [opening, b' "pages": []}\n']))


STAMP = Output(
    paths=lambda site: [_PATH] if site.plugin and not site.config.index else [],
    write=_write,
    is_usual_path=lambda path, config: path == _PATH,
)
