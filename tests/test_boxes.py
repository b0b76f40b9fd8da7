"""The file box and the album, through their own widgets. `test_browser_own_files.py` has the real clicks."""

import io
import sys
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tcnn_lib import memory, plots, solve, tsp
from tcnn_lib.widgets import Album, FileBox, ProblemBox

SQUARE = b"name,x,y\nA,0,0\nB,3,4\nC,3,0\nD,0,4"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "lessons").mkdir()
    monkeypatch.chdir(tmp_path / "lessons")


def upload(widget, **files):
    about = {"type": "", "size": 0, "last_modified": datetime(2026, 1, 1)}
    widget.upload.value = [
        about | {"name": name, "content": memoryview(data)} for name, data in files.items()
    ]


def tour_box(method=None):
    return ProblemBox(
        tsp.read, lambda cities: solve(cities, method or tsp.TwoOpt(), runs=2), plots.tour, "A tour."
    )


def test_an_upload_is_kept_and_replaces_nothing():
    box, other = tour_box(), SQUARE + b"\nE,9,1"
    Path("folder.csv").mkdir()
    for name, content, kept in [
        ("a.csv", SQUARE, "a.csv"),
        ("a.csv", other, "a (2).csv"),
        ("a.csv", SQUARE, "a.csv"),
        ("../b.csv", SQUARE, "b.csv"),
        ("folder.csv", SQUARE, "folder (2).csv"),
    ]:
        upload(box, **{name: content})
        assert (box.file, Path(kept).read_bytes()) == (kept, content)
        assert kept in box.outputs["text"]["text/plain"] and box.answer.cities is box.problem
    assert len(list(Path().glob("*.csv"))) == 5


def test_no_answer_outlives_its_file():
    box = tour_box()
    upload(box, good=SQUARE)
    assert box.answer.length == 14
    upload(box, bad=b"name,x,y\nA,0")
    assert "bad: line 2" in box.message.value and not any(box.outputs.values()) and not box.downloads.value
    for name in ("problem", "answer"):
        with pytest.raises(ValueError, match=f"holds no {name}"):
            getattr(box, name)


def test_interrupt_and_failure_are_said_and_leave_the_problem():
    def interrupted(cities):
        raise KeyboardInterrupt

    for box, words in [
        (ProblemBox(tsp.read, interrupted, plots.tour, "A tour."), "Stopped"),
        (tour_box(lambda distances, rng: [0, 0, 0, 0]), "none of 2 runs"),
    ]:
        upload(box, good=SQUARE)
        assert words in box.message.value and len(box.problem) == 4


def test_choices_hold_for_one_file():
    box = tour_box()
    upload(box, first=SQUARE)
    for role, heading in [("latitude", "y"), ("longitude", "x")]:
        box.menus.columns[role].value = heading
    box.menus.button.click()
    assert box.problem.geographic and "You chose columns=" in box.outputs["text"]["text/plain"]
    tomorrow = tour_box()
    tomorrow._ipython_display_()
    assert (tomorrow.answer.length, tomorrow.menus.choices()) == (box.answer.length, box.menus.choices())
    upload(box, second=SQUARE)
    assert not box.problem.geographic


def test_a_users_text_stays_text():
    def handle(path, content):  # as the first edition of lesson 00 has it
        tour = tsp.solve(tsp.read(path, content=content), tsp.TwoOpt()).best
        return plots.tour(tour), repr(tour)

    name = "i.csv" if sys.platform == "win32" else "<i>.csv"  # Windows allows no such name
    for box in (FileBox(handle, "A tour."), tour_box()):
        upload(box, **{name: "name,x,y\n<b>A</b>,0,0\n$\\bad{$,1,0\n\U0001f984,0,1".encode()})
        shown = box.outputs["text"]["text/html"] + box.downloads.value + box.message.value
        assert "&lt;b&gt;A" in shown and "<b>" not in shown and "<i>" not in shown
        assert box.outputs["picture"]["image/png"]


def image_bytes(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


HEART = memory.pictures()["heart"]
INK = Image.fromarray(np.where(HEART > 0, 0, 255).astype(np.uint8)).resize(
    (400, 400), Image.Resampling.NEAREST
)


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6  # as a phone that is held upright saves it
    return image_bytes(INK.rotate(90), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "content",
    [
        *(image_bytes(INK.convert("RGB"), kind) for kind in ["JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP"]),
        image_bytes(INK.convert("CMYK"), "JPEG"),
        image_bytes(INK.convert("1")),
        image_bytes(INK.point(lambda grey: 20 + grey // 16)),
        image_bytes(Image.fromarray(np.asarray(INK, np.uint16) * 100 + 1000)),
        image_bytes(Image.merge("LA", [INK.point(lambda _: 0), INK.point(lambda grey: 255 - grey)])),
        image_bytes(INK.crop((-100, 0, 500, 400))),
        sideways(),
    ],
    ids=range(13),
)
def test_one_picture_saved_in_many_ways(content):
    assert np.array_equal(memory.read_picture("heart", 10, content=content), HEART)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SQUARE, "none of JPEG"),
        (image_bytes(INK, "JPEG")[:900], "damaged"),
        (image_bytes(Image.new("L", (50, 50), 77)), "one shade"),
        (image_bytes(Image.new("1", (10_000, 10_000))), "too large"),
    ],
    ids=range(4),
)
def test_what_is_no_picture_is_refused(content, cause):
    with pytest.raises(ValueError, match=f"^mine: .*{cause}"):
        memory.read_picture("mine", content=content)


def test_an_album_stores_keeps_and_forgets():
    examples = {"cross": memory.pictures()["cross"]}
    album = Album(examples)
    album.store.click()
    assert "Draw something" in album.message.value and album.forget.disabled
    album.pad.value = tuple(map(tuple, memory.pictures()["house"].tolist()))
    album.store.click()
    upload(album, **{"notes.txt": SQUARE, "cross.png": image_bytes(INK), "again.png": image_bytes(INK)})
    assert "Not stored: notes.txt" in album.message.value and "stored already" in album.message.value

    tomorrow = Album(examples)
    assert (list(tomorrow.value.pictures), tomorrow.value.chosen) == (
        ["cross", "drawing", "cross 2"],
        "cross 2",
    )
    assert np.array_equal(tomorrow.value.pictures["cross 2"], HEART)
    tomorrow.menu.value = "drawing"
    for _ in "double", "click":
        tomorrow.forget.click()
    assert list(Album(examples).value.pictures) == ["cross", "cross 2"]


def test_a_full_album_says_what_it_left_out():
    album, rng = Album(memory.pictures()), np.random.default_rng(0)
    upload(
        album,
        **{
            f"p{n}": image_bytes(Image.fromarray(rng.integers(256, size=(10, 10), dtype=np.uint8)))
            for n in range(13)
        },
    )
    assert len(album.value.pictures) == 16 and "p12 would pass the limit" in album.message.value
