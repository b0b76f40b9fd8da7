"""The course site. The project's root is its source folder, so that the same links work on disk and on the site."""

from typing import Any

from sphinx.application import Sphinx

project = html_title = "How neural networks remember and optimise"
root_doc = "docs/index"
# Only what is listed can reach the site. The homework masters must not.
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "docs",
    "docs/*.md",
    "notebooks",
    "notebooks/[0-9][0-9]_*.ipynb",
    "notebooks/numpy_primer.ipynb",
]
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
autodoc_default_options = {"members": True, "imported-members": True}
autodoc_typehints = "none"
toc_object_entries = False

html_theme = "sphinx_book_theme"
html_theme_options = {"home_page_in_toc": True, "footer_content_items": []}
html_static_path = ["site/style"]
html_css_files = ["course.css"]
html_extra_path = ["site/index.html"]
html_show_copyright = False


def keep_layout(_app: Sphinx, what: str, _name: str, _object: Any, _options: Any, lines: list[str]) -> None:
    """Docstrings lay their equations out as plain text, and are shown just so."""
    if any(lines):
        lines[:] = [".. code-block:: text", "", *(f"   {line}" for line in lines), ""]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", keep_layout)
