"""The course site. The project's root is its source folder, so that the same links work on disk and on the site."""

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
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.mathjax",
    "sphinx-mathjax-offline",
    "tcnn_tools.site",
]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
autodoc_default_options = {"members": True, "imported-members": True}
autodoc_typehints = "none"
toc_object_entries = False

html_theme = "furo"
html_theme_options = {"top_of_page_buttons": []}
html_extra_path = ["site/index.html"]
html_show_copyright = html_copy_source = False
