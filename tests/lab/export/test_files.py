"""What the server does with the drawings that a browser sends back."""

import base64
import io
import shutil
import subprocess

import pytest
from PIL import Image

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File
from bayes_lab.export.fonts import runs_of
from bayes_lab.export.gif import FinishGif
from bayes_lab.export.stills import FinishStill
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.views import SITE

CTX = Context(SITE, State(PRESETS["overview"]))


def svg(body):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 160 90">{body}</svg>'.encode()


def png(colour, size=(16, 9)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def finished(data, format):
    (file,) = FinishStill("a", format, (len(data),)).run(CTX, File("", data))
    return file.data


@pytest.mark.parametrize("link", ["{path}", "file://{path}", "data:image/svg+xml;base64,{nested}"])
def test_an_image_that_is_not_an_embedded_png_is_refused(link, tmp_path):
    path = tmp_path / "private.png"
    path.write_bytes(png("red"))
    nested = base64.b64encode(svg(f'<image href="{path}"/>')).decode()
    with pytest.raises(InputError, match="did not arrive whole"):
        finished(
            svg(f'<image width="9" height="9" xlink:href="{link.format(path=path, nested=nested)}"/>'), "pdf"
        )


def test_only_shapes_and_text_are_kept(tmp_path):
    (path := tmp_path / "private.png").write_bytes(png("red"))
    bitmap = "data:image/png;base64," + base64.b64encode(png("blue")).decode()
    body = (
        f'<style>@import "{path}";</style><script>1</script><use href="{path}"/>'
        f'<filter id="f"><feImage href="{path}"/></filter>'
        f'<rect width="9" height="9" onclick="1" style="fill: URL({path})" filter="url(#f)"/>'
        f'<image href="{path}" xlink:href="{bitmap}"/><text y="20">kept</text>'
    )
    kept = finished(svg(body), "svg").decode()
    assert [word for word in ("private", "script", "onclick", "filter") if word in kept] == []
    assert ">kept<" in kept
    assert bitmap in kept


@pytest.mark.parametrize(
    "data",
    [
        b"\xff\xfe",
        b"<svg",
        b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("<text>&a;</text>"),
        svg("<g>" * 2000 + "</g>" * 2000),
        svg("").replace(b"160 90", b"0 0"),
        svg('<text data-places="[[1, 2]]">x贝叶斯</text>'),
    ],
    ids=["bytes", "cut", "entity", "deep", "empty", "places"],
)
def test_a_damaged_drawing_is_refused(data):
    with pytest.raises(InputError):
        finished(data, "pdf")


def test_a_character_that_the_server_has_no_font_for_is_named():
    with pytest.raises(InputError) as refusal:
        finished(svg('<text data-places="[[1, 2], [9, 2]]">a\u0380</text>'), "pdf")
    assert (refusal.value.code, refusal.value.fields["characters"]) == ("pdf_font_missing", "\u0380 (U+0380)")


@pytest.mark.parametrize(
    "name", ["🐟", "😀", "⭐", "1️⃣", "🇨🇳", "Лосось", "ό", "ồ", "연어", "さけ", "ปลา", "ש", "س"]
)
def test_a_name_is_in_the_pdf_or_the_refusal_names_it(name):
    """Which of the two depends on this computer's fonts."""
    places = [[10 * k, 40] for k in range(len(name.encode("utf-16-le")) // 2)]
    try:
        pdf, named = finished(svg(f'<text data-places="{places}">{name}</text>'), "pdf"), ""
    except InputError as refusal:
        pdf, named = b"", refusal.fields["characters"]
    if not pdf:
        assert f"U+{ord(name[-1]):04X}" in named
    elif not shutil.which("pdftotext"):
        pytest.skip("pdftotext is needed")
    else:
        assert name in subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()


def test_a_line_is_split_wherever_it_may_need_another_font():
    assert [run for _, run in runs_of("ω1 长度，x\u0304 ∈‖")] == ["ω1 ", "长度，", "x\u0304", " ", "∈", "‖"]


def test_a_gif_runs_there_and_back_in_its_own_colours():
    colours = [(255, 255, 255), (229, 241, 247), (0, 114, 178)]
    frames = [png(colour) for colour in colours]
    *_, file = FinishGif("a", tuple(map(len, frames))).run(CTX, File("", b"".join(frames)))
    film, seen = Image.open(io.BytesIO(file.data)), []
    for place in range(film.n_frames):
        film.seek(place)
        seen.append(film.convert("RGB").getpixel((0, 0)))
    assert seen == [*colours, colours[1]]


@pytest.mark.parametrize(
    "frames",
    [[png("red"), b"junk"], [png("red"), png("red")[:45]], [png("red", (2000, 2000))] * 2, [png("red")]],
    ids=["junk", "cut", "large", "single"],
)
def test_frames_that_make_no_gif_are_refused(frames):
    with pytest.raises(InputError):
        list(FinishGif("a", tuple(map(len, frames))).run(CTX, File("", b"".join(frames))))
