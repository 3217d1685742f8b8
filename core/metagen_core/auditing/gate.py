"""Whether a site is good enough for `fail_under`."""

from ..site.site import Site
from ..write.plan import Plan
from .judge import faults_in, score_of, states_after


def gate_message(site: Site, plan: Plan) -> str:
    """Why the site fails once the plan is carried out, or nothing."""
    if site.config.fail_under is None:
        return ""
    return shortfall(score_of(site, faults_in(site, states_after(site, plan))), site.config.fail_under)


def shortfall(score: float, least: float) -> str:
    """The message for a score that is too low, or nothing."""
    shown = f"{score:.1f}" if round(score, 1) < least else f"{score:.3f}"
    return f"The score is {shown}, below the {least:g} that fail_under asks for." if score < least else ""
