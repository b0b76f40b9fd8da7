"""`tcnn slides`: the files that it reads, refuses and writes. Lesson 02 lends its figures, which are quick to draw."""

import io
import shutil
import subprocess
import zipfile

import pytest
from PIL import Image, ImageSequence
from pptx import Presentation
from pptx.util import Pt
from support import ROOT

from tcnn_tools.cli import main
from tcnn_tools.slides.commands import chosen_deck
from tcnn_tools.slides.deck import Equation
from tcnn_tools.slides.markup import text_of

OWN = r"""---
title: Café 神经网络
lesson: 02
---

# Steps

## A <b>small</b> step & more
Take $w_1$ downhill, as [this page](https://example.org/a) says:
- slowly
- surely

$$w \leftarrow w - \eta \frac{dL}{dw}$$

| Step | Loss |
|---|---|
| 1 | 0.5 |

::: notes
3 minutes. Ask about $\eta$.
:::

## A large step
![](figure:descent){eta=2.1}

# Films

## It learns
![](figure:bending)

## A photograph
![A red dot](my%20dot.png)
"""


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)  # where the frames are kept


@pytest.fixture
def own(saved, tmp_path):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "my dot.png")
    return saved(OWN, "talk.md")


def build(deck, folder):
    main(["slides", "--out", str(folder), str(deck)])


def outline(deck):
    return [
        (str(one.section), text_of(one.title), [type(part).__name__ for part in one.parts])
        for one in deck.slides
    ]


def test_powerpoint_has_editable_text_equations_notes_stills_and_films(own, tmp_path):
    build(own, tmp_path)
    presentation = Presentation(tmp_path / "talk.pptx")
    cover, words, still, film, photograph = presentation.slides
    assert (cover.shapes.title.text, words.shapes.title.text) == (
        "Café 神经网络",
        "A <b>small</b> step & more",
    )
    _, body, table, *_ = words.shapes
    assert body.text == "Take w1 downhill, as this page says:\nslowly\nsurely"
    assert "https://example.org/a" in [run.hyperlink.address for run in body.text_frame.paragraphs[0].runs]
    assert table.table.cell(1, 1).text == "0.5"
    assert words.notes_slide.notes_text_frame.text == "3 minutes. Ask about η."
    with zipfile.ZipFile(tmp_path / "talk.pptx") as package:
        assert b"<m:f>" in package.read(words.part.partname[1:])  # a native fraction

    assert "step size η: 2.1" in [shape.text for shape in still.shapes if shape.has_text_frame]
    pictures = [
        shape for slide in (still, film, photograph) for shape in slide.shapes if hasattr(shape, "image")
    ]
    assert [picture.image.ext for picture in pictures] == ["jpg", "gif", "png"]
    assert all(picture.element.nvPicPr.cNvPr.get("descr").count(" ") > 1 for picture in pictures)
    delays = [
        one.info["duration"] for one in ImageSequence.Iterator(Image.open(io.BytesIO(pictures[1].image.blob)))
    ]
    assert len(delays) == 52 and max(delays[:-1]) <= 1000 / 15
    for slide in presentation.slides:
        assert all(shape.top + shape.height <= presentation.slide_height for shape in slide.shapes)
        assert min(map(int, slide.element.xpath(".//a:rPr/@sz"))) / 100 >= Pt(18).pt  # 24 pixels
    assert "&lt;b&gt;small&lt;/b&gt; step &amp; more" in " ".join(
        (tmp_path / "talk.html").read_text("utf-8").split()
    )


def test_a_powerpoint_file_is_built_again_only_until_somebody_edits_it(saved, tmp_path):
    deck = saved("## One\n\nWords.", "talk.md")
    build(deck, tmp_path)
    build(saved("## Two\n\nWords.", "talk.md"), tmp_path)
    edited = Presentation(tmp_path / "talk.pptx")
    assert edited.slides[1].shapes.title.text == "Two"
    edited.slides[1].shapes.title.text = "Mine"
    edited.save(tmp_path / "talk.pptx")
    with pytest.raises(SystemExit, match="talk.pptx has been edited"):
        build(deck, tmp_path)
    assert Presentation(tmp_path / "talk.pptx").slides[1].shapes.title.text == "Mine"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (OWN.replace("\n", "\r\n"), "utf-8-sig"),
        (OWN, "utf-16"),
        ("\n\n" + OWN.replace("lesson:", "Lesson:").replace("figure:", "Figure:"), "gb18030"),
        (OWN.replace("\n## ", "\n### ").replace("\n# ", "\n## "), "utf-8"),
        (OWN.replace("\n\n#", "\n#").replace("\n\n:::", "\n:::"), "utf-8"),
        (OWN.replace("\n\n$$", "\n\n\\[").replace("$$", "\\]"), "utf-8"),
        (OWN.replace("# Films", "<!--\n## Not today\nsecret\n-->\n. . .\n\n# Films"), "utf-8"),
    ],
    ids=["Notepad", "UTF-16", "capitals", "lower headings", "few empty lines", "LaTeX", "comments"],
)
def test_a_file_as_people_save_it_is_the_same_deck(own, saved, text, encoding):
    clean, other = chosen_deck(str(own)), chosen_deck(str(saved(text, "other.MD", encoding)))
    assert outline(other) == outline(clean) and text_of(other.cover.title) == "Café 神经网络"
    assert [slide.minutes for slide in other.slides] == [3, 0, 0, 0]


def test_nothing_that_was_typed_is_lost_or_ends_up_in_the_wrong_place(saved):
    text = "---\ntitle: Lecture #3: chaos\ndate: 1.10\n---\n## A\n- a\n## B\n### b\nc\n::: notes\nd\n:::\n# 2024 in review"
    deck = chosen_deck(str(saved(text, "talk.md")))
    assert (text_of(deck.cover.title), text_of(deck.cover.parts[0].blocks)) == ("Lecture #3: chaos", "1.10")
    assert outline(deck) == [
        ("", "A", ["Text"]),
        ("", "B", ["Text"]),
        ("1. 2024 in review", "2024 in review", []),
    ]
    assert (text_of(deck.slides[1].parts[0].blocks), text_of(deck.slides[1].notes)) == ("bc", "d")


def test_a_table_a_quotation_and_notes_need_no_empty_line_and_a_heading_no_space(saved):
    text = '---\ntitle: "A" and "B"\n---\n##A\na\n| b | c |\n|--:|---|\n| 1 | 2 |\n## D\nd\n> e\n：：： notes\nf\n：：：'
    deck = chosen_deck(str(saved(text, "talk.md")))
    first, second = deck.slides
    assert (text_of(deck.cover.title), text_of(first.title)) == ("A and B", "A")
    assert first.parts[1].rows == [["b", "c"], ["1", "2"]]
    assert [block["t"] for block in second.parts[0].blocks] == ["Para", "BlockQuote"]
    assert text_of(second.notes) == "f"


def test_a_photograph_is_upright_and_a_table_keeps_its_caption_and_its_fraction(saved, tmp_path):
    lying = Image.Exif()
    lying[0x0112] = 6  # "turn me to the right"
    Image.new("RGB", (40, 20)).save(tmp_path / "photo.jpg", exif=lying)
    build(
        saved("## A\n![](photo.jpg)\n\n## B\n| a |\n|---|\n| $\\frac12$ |\n\n: Halves", "talk.md"), tmp_path
    )
    _, photograph, table = Presentation(tmp_path / "talk.pptx").slides
    assert photograph.shapes[1].image.size == (20, 40) and table.shapes[1].text == "Halves"
    assert table.element.xpath(".//a:tbl//*[local-name()='f']")


@pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftotext")), reason="it needs LibreOffice and pdftotext"
)
def test_libreoffice_draws_every_equation_of_the_course(saved, tmp_path):
    """Where it cannot, it draws a question mark upside down."""
    slides = [slide for number in range(1, 18) for slide in chosen_deck(str(number)).slides]
    equations = [part.maths["c"][1] for slide in slides for part in slide.parts if isinstance(part, Equation)]
    equations += [r"(a + b)^2 + |x^*|", r"\begin{aligned} a &= b && c \\ &= c \end{aligned}"]
    build(saved("".join(f"## E\n$${tex}$$\n\n" for tex in equations), "all.md"), tmp_path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", "all.pptx"], cwd=tmp_path, check=True
    )
    pages = subprocess.check_output(["pdftotext", tmp_path / "all.pdf", "-"]).decode().split("\f")[1:-1]
    assert [
        tex for tex, page in zip(equations, pages, strict=True) if "¿" in page or "PowerPoint" in page
    ] == []


def test_headings_of_one_level_and_rules_both_begin_slides(saved):
    deck = chosen_deck(str(saved("# One\na\n\n---\n\nb\n\n# Two\nc", "talk.md")))
    assert outline(deck) == [("", title, ["Text"]) for title in ("One", "One", "Two")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the deck is empty"),
        ("---\ntitle: Only a title\n---\n\n## And a heading", "the deck is empty"),
        (
            "## A\n![](figure:02/decent)",
            "on the slide 'A', lesson 02 has no figure decent. It has: .*descent",
        ),
        ("## A\n![](figure:descent)", "needs its lesson"),
        ("## A\n![](figure:40/descent)", "there is no lesson 40"),
        ("## A\n![](figure:02/descent){eta=9}", r"eta cannot be 9. It can be: 0.1, 0.2, 0.3, \.\.\., 2.2"),
        ("## A\n![](figure:02/descent){step=1}", "no setting step. It has: eta"),
        ("## A\n![](figure:02/descent){eta = 1}", "this cannot be read"),
        ("## A\n![](figure:02/descent) {eta=1}", "this cannot be read"),
        ("## A\n![](missing.png)", "missing.png is no PNG"),
        ("## A\n- ![](figure:02/descent)", "inside a list"),
        ("## A\n$$\\nonsense{x}$$", "on the slide 'A', this is no formula.*nonsense"),
        ("## A\n\\begin{align} a &= b \\end{align}", "no .. around it"),
        ("## A\nWords.[^1]\n\n[^1]: More.", "footnote"),
        ("## A\nWords <!-- the secret", "comment has no -->"),
        ('## A\n<aside class="notes">the secret</aside>', "not in HTML"),
        ("## A\n- Words ::: notes the secret :::", "a line of its own"),
        ("## A\n[back](#b)", "outside the deck"),
        ("## A\n![](figure:02/descent)\n![](figure:02/bending)", "two figures"),
        ("## A\n" + "|0.123456" * 12 + "|\n" + "|-" * 12 + "|", "table is too wide"),
        ("---\ntitle: " + "Long title " * 30 + "\n---\n## A\nWords.", "there is too much"),
        ("## A\n$$" + "x + " * 40 + "x$$", "too wide"),
        ("## A\n" + "- a point\n" * 14, "on the slide 'A', there is too much"),
        ("## A\nWords.\n\n::: columns\nmore\n:::", "only '::: notes' is known"),
        ("## A\nWords.\n\n::: notes\nthe secret, never closed", "notes|unclosed"),
    ],
)
def test_a_faulty_deck_is_refused_with_its_cause_and_nothing_is_written(saved, tmp_path, text, cause):
    with pytest.raises(SystemExit, match=f"(?s)talk.md: .*({cause})"):
        build(saved(text, "talk.md"), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("00", "has no deck"),
        ("18", "there is no lesson 18"),
        ("09:12", "no section 12. It has: 0, 1, 2"),
        ("09:", "no choice of sections"),
        ("09:4-2", "no choice of sections"),
        ("notebooks/09_transient_chaos.ipynb", "give a lesson's number"),
        ("nowhere.md", "no such file"),
    ],
)
def test_a_faulty_choice_is_refused(tmp_path, choice, cause):
    with pytest.raises(SystemExit, match=cause):
        build(choice, tmp_path)


def test_a_choice_of_sections_has_a_name_of_its_own(own):
    whole, part = chosen_deck("9"), chosen_deck("09:1,3-4")
    assert part.slides == [slide for slide in whole.slides if slide.section.number in (1, 3, 4)]
    assert (whole.name, part.name) == ("09_transient_chaos", "09_transient_chaos_sections_1_3_4")
    assert [title for _, title, _ in outline(chosen_deck(f"{own}:2"))] == ["It learns", "A photograph"]


def test_the_list_names_sections_figures_and_settings(own, capsys):
    main(["slides", "--list", str(own)])
    printed = capsys.readouterr().out
    assert (
        "1. Steps (3 minutes)" in printed
        and "figure:02/descent" in printed
        and "eta (step size η): 0.1," in printed
    )
