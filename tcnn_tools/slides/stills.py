"""Frames in the formats that PowerPoint shows: a JPEG for one, and a GIF for a film."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from tcnn_tools.frames.figures import CONTROL_ROW, FRAMES_PER_SECOND, Frame
from tcnn_tools.slides.deck import Shown
from tcnn_tools.slides.layout import SMALLEST_SIZE, TITLE_COLOUR, font

HOLD_MILLISECONDS, GLIMPSE_MILLISECONDS = 3000, 20
SAMPLES, COLOURS, GREY_STEP = 8, 96, 15


def settings_of(shown: Shown, frame: Frame, *, time: bool) -> str:
    """In words: a film's moment, or all the settings that hold still."""
    pairs = zip(shown.figure.controls, frame, strict=True)
    chosen = [(c, number) for c, number in pairs if (shown.plays and c.kind == "timeline") == time]
    return "      ".join(f"{control.label}: {control.options[number]}" for control, number in chosen)


def jpeg(shown: Shown, folder: Path) -> io.BytesIO:
    saved = io.BytesIO()
    _picture(shown, shown.frame, folder).save(saved, "jpeg", quality=90, subsampling=0)
    return saved


def gif(shown: Shown, folder: Path) -> io.BytesIO:
    """It opens with a glimpse of its end, since a handout shows only a GIF's first picture."""
    frames = shown.figure.film_through(shown.frame)
    pictures = (_with_its_moment(shown, frame, folder) for frame in [frames[-1], *frames])
    palette = _palette(
        [_with_its_moment(shown, frame, folder) for frame in frames[:: -max(1, len(frames) // SAMPLES)]]
    )
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    durations = [GLIMPSE_MILLISECONDS, *[1000 // FRAMES_PER_SECOND] * (len(rest) - 1), HOLD_MILLISECONDS]
    saved = io.BytesIO()
    first.save(saved, "gif", save_all=True, append_images=rest, duration=durations, loop=0)
    return saved


def _picture(shown: Shown, frame: Frame, folder: Path) -> Image.Image:
    with Image.open(folder / shown.figure.file(frame)) as picture:
        return picture.convert("RGB")


def _with_its_moment(shown: Shown, frame: Frame, folder: Path) -> Image.Image:
    """Under a strip with room for the other settings. The moment changes, so it must be in the picture."""
    picture = ImageOps.expand(_picture(shown, frame, folder), (0, CONTROL_ROW, 0, 0), "white")
    words = settings_of(shown, frame, time=True)
    ImageDraw.Draw(picture).text(
        (picture.width - 300, CONTROL_ROW / 2), words, f"#{TITLE_COLOUR}", font(SMALLEST_SIZE), "lm"
    )
    return picture


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One for the whole film, so that what does not move costs nothing and does not flicker."""
    sheet = Image.new("RGB", (samples[0].width, sum(sample.height for sample in samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, number * sample.height))
    found = np.reshape(sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or [], (-1, 3))
    # Pure greys take the place of those that are nearly grey, or white and grey would get a tint.
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        [*found[np.ptp(found, axis=1) > GREY_STEP].flat, *np.arange(0, 256, GREY_STEP).repeat(3)]
    )
    return palette
