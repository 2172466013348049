import re
import unicodedata

import pytest

from bayes_lab.text.latex import document, escaped, escaped_label
from tests.lab.typesetting import typeset

AWKWARD = r"\input{x} 50% $5 a_b #1 R&D ~ ^^41 <|> [x]* a--b"


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("5% & #1_$", r"5\% \& \#1\_\$"),
        ("a\n\nb", "a b"),
        ("[a--b]", "{[}a-{}-b{]}"),
        ("ω₁", r"\ensuremath{\omega}\ensuremath{{}_1}"),
        ("鲈鱼 é", "鲈鱼 é"),
    ],
)
def test_text_stays_text(text, latex):
    assert escaped(text) == latex


def test_labels_keep_their_scripts():
    assert escaped_label("x_{1%} a_b cm^{2}") == r"x\textsubscript{1\%} a\_b cm\textsuperscript{2}"


@pytest.mark.parametrize(("words", "engine"), [("Größe “é”", "pdflatex"), ("鲈鱼，Łódź", "xelatex")])
def test_a_document_compiles_and_reads_as_typed(tmp_path, words, engine):
    greek = "".join(map(chr, [*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA)]))
    source = document(f"{escaped(AWKWARD)}\n\n{escaped(words)}\n\n{escaped(greek + ' σ² ≤ Σ⁻¹ wᵀ')}")
    assert source.startswith(f"% !TeX program = {engine}\n")
    printed = "".join(typeset(source, tmp_path).split())
    for part in (AWKWARD, words, "αβγδ"):
        assert "".join(part.split()) in printed


NAMES = [
    *("Лосось", "Їжак", "Σολομός", "Łosoś", "Cá hồi", "Ŧŧ", "x\u0304", "דג סלמון", "سمك كبير", "می\u200cرود"),
    *("ปลาแซลมอน", "मछली", "연어", "鮭さけ", "𠮷", "ձուկ", "ዓሣ", "🐟", "❤️", "∂≡⊂", "a\u0380b"),
]


def test_every_character_is_set_or_printed_as_its_code_point(tmp_path):
    lines = (rf"\section*{{{escaped(name)}}} \textit{{{escaped(name + '鱼')}}}" for name in NAMES)
    printed = typeset(document("\n".join(lines)), tmp_path)
    named = re.sub(r"U\+([0-9A-F]+)", lambda code: chr(int(code[1], 16)), printed)
    # A PDF may hold a letter as its joined form, or apart from its accent.
    found = unicodedata.normalize("NFKD", named)
    wanted = unicodedata.normalize("NFKD", "".join(NAMES))
    assert [
        char for char in set(wanted) - set(" \u200c\ufe0f") if found.count(char) < 2 * wanted.count(char)
    ] == []
    assert "U+0380" in printed
    assert "No font has \u0380 (U+0380)" in (tmp_path / "file.log").read_text(errors="replace")


def test_a_phrase_from_right_to_left_keeps_the_order_of_its_words():
    words = r"\anyfont{Hebrew}{דג} \anyfont{Hebrew}{ים}"
    assert escaped("a דג ים: b") == rf"a \rtl{{{words}}}: b"


@pytest.mark.parametrize("last", [0xFF, 0xFFFF])
def test_the_main_fonts_have_all_that_is_left_to_them(tmp_path, last):
    pieces = (escaped(chr(code)) for code in range(0x20, last + 1))
    source = document(r"\raggedright " + "\n".join(piece for piece in pieces if r"\anyfont" not in piece))
    assert "ÿ" in typeset(source, tmp_path)
