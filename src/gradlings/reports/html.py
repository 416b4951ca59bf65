"""Self-contained pages. They run no script, and what a learner wrote is only ever text in them."""

import functools
from typing import Any

import jinja2

from gradlings.reports.text import distinct, location, tally, visible
from gradlings.result import Pictures, Result


def feedback_page(result: Result, title: str, pictures: Pictures | None = None) -> str:
    """One submission's verdicts, with the pictures that `draw_pictures` made, if any."""
    return render("feedback.html", result=result, title=title, pictures=pictures or {})


def render(template_name: str, /, **context: Any) -> str:
    """Fill one of `templates/`, escaping every value."""
    return _environment().get_template(template_name).render(context)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("gradlings.reports"),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"distinct": distinct, "location": location, "tally": tally}
    return environment
