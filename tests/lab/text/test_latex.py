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
