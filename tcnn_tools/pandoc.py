"""Pandoc, which turns Markdown into pages, PowerPoint and Word."""

import subprocess

# Whatever is not Markdown or maths stays text, and a list or a heading needs no empty line above it.
MARKDOWN = (
    "markdown-raw_html-raw_tex-raw_attribute-native_divs-native_spans-citations-implicit_figures"
    "-blank_before_header+lists_without_preceding_blankline"
)


def convert(text: str, *options: str, strict: bool = True) -> bytes:
    """What pandoc writes. If `strict`, a warning is an error, such as that of an equation that it cannot read."""
    import pypandoc  # only the group `teach` has it

    command = [pypandoc.get_pandoc_path(), *["--fail-if-warnings"] * strict, "--output=-", *options]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    if done.returncode:
        raise ValueError(done.stderr.decode(errors="replace").strip())
    return done.stdout
