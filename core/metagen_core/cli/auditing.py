"""`metagen audit`."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from .. import pipeline
from ..auditing.baseline import compared, read_baseline
from ..auditing.delivery import deliver, form_for
from ..auditing.gate import gate_message
from ..auditing.pictures import with_pictures
from ..auditing.results import Audit, with_subsite
from ..errors import MetagenError
from ..site.host_settings import Built
from .sites import base_of, corrections_file, opened


def audit(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status. A site that fails the gate raises an error after the report."""
    form = form_for(arguments.format, arguments.output)
    baseline = None
    if arguments.baseline:
        baseline = read_baseline(arguments.baseline)
    with opened(arguments) as site:
        result = _audit_of_builds(site.builds)
        if form == "html":  # The pictures are drawn here, while a host's build is still there.
            result = with_pictures(result)
    if baseline:
        result = compared(result, baseline)
    main = site.builds[0]
    corrections = replace(result.corrections, file=corrections_file(main, arguments))
    result = replace(result, root=site.folder, corrections=corrections)
    deliver(result, form, arguments.output, site.published)
    if message := gate_message(result.entries, main.config, has_baseline=baseline is not None):
        raise MetagenError(message)
    return 0


def _audit_of_builds(builds: Sequence[Built]) -> Audit:
    """Audits the main build and each subsite, and joins the results."""
    main, *subsites = builds
    result = pipeline.audit(main.root, main.config, host=main.host)
    for subsite in subsites:
        subsite_result = pipeline.audit(subsite.root, subsite.config, host=subsite.host)
        result = with_subsite(result, subsite_result, base_of(subsite))
    return result
