"""The one way that an HTML page is made: escaped, in one file, and unable to use the network."""

import hashlib
from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

TEMPLATES = Path(__file__).parent / "templates"


def render_page(template: Path, *, title: str, **values: object) -> str:
    """Fills a Jinja template that extends `base.html` and defines the block `content`.

    A `.css` and a `.js` file with the template's stem, beside it, are put into the page. The
    page's policy admits those by their digests and nothing else, not even `style` attributes.
    """
    style = _asset(TEMPLATES / "base.css") + _asset(template.with_suffix(".css"))
    script = _asset(template.with_suffix(".js"))
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    page = _environment(template.parent).get_template(template.name)
    return page.render(title=title, style=style, script=script, policy=policy, **values)


@cache
def _environment(folder: Path) -> Environment:
    return Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _asset(path: Path) -> Markup:
    return Markup(path.read_text(encoding="utf-8") if path.is_file() else "")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
