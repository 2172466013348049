"""LaTeX files in which every user's text stays text."""

import re
import unicodedata
from collections.abc import Sequence

_GREEK = (
    r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa "
    r"λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi "
    r"ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega"
)
_SIGNS = (
    r"−- ×\times ÷\div ±\pm ≤\le ≥\ge ≠\ne ≈\approx ∞\infty √\surd →\to ←\leftarrow ∈\in ∑\sum ∫\int "
    r"‖\| ∣\mid ′{}' ᵀ{}^{\mathrm{T}} ⁺{}^{+} ⁻{}^{-}"
)
_MATHS = (
    {entry[0]: entry[1:] for entry in f"{_GREEK} {_SIGNS}".split()}
    | {char: f"{{}}_{digit}" for digit, char in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {char: f"{{}}^{digit}" for digit, char in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
)
_ESCAPES = str.maketrans(
    {char: rf"\{char}" for char in "#$%&_{}"}
    # After \item or \\, a bare [ or * would be read as an argument.
    | {char: f"{{{char}}}" for char in "[]*"}
    | {char: rf"\ensuremath{{{maths}}}" for char, maths in _MATHS.items()}
    # These Greek capitals have no command, since they look Latin.
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "\u00a0": "~",
    }
)
_LIGATURE = re.compile(r"([-',])(?=\1)")
_SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")
_BEYOND_PDFTEX = re.compile(r"[^\x00-\xff–—‘’“”…]")
_CHINESE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")

_FONTS = r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi"""
# Fandol comes with TeX Live, MiKTeX and Overleaf, so the file does not depend on the system's fonts.
_CHINESE_FONTS = r"\usepackage[scheme=plain,fontset=fandol]{ctex}"


def escaped(text: str) -> str:
    """``text`` as it reads, on one line, for use outside mathematics or inside \\text{}."""
    printable = (
        " " if unicodedata.category(char) in ("Cc", "Zl", "Zp") else char
        for char in unicodedata.normalize("NFC", text)
    )
    return _LIGATURE.sub(r"\1{}", re.sub(" +", " ", "".join(printable)).translate(_ESCAPES))


def escaped_label(label: str) -> str:
    """As ``escaped``, but x_{1} and cm^{2} are set as they are on a plot."""
    pieces = _SCRIPT.split(label)
    scripts = (
        rf"\text{'sub' if mark == '_' else 'super'}script{{{escaped(script)}}}{escaped(after)}"
        for mark, script, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
    )
    return escaped(pieces[0]) + "".join(scripts)


def document(body: str, *, preamble: Sequence[str] = ()) -> str:
    """A whole A4 article, with amsmath, amssymb, bm, booktabs and xcolor. Its first line names the engine.

    Western European text compiles with pdfLaTeX too. Chinese needs XeLaTeX.
    """
    lines = [
        f"% !TeX program = {'xelatex' if _BEYOND_PDFTEX.search(body) else 'pdflatex'}",
        r"\documentclass[11pt,a4paper]{article}",
        _CHINESE_FONTS if _CHINESE.search(body) else _FONTS,
        r"\usepackage[margin=22mm]{geometry}",
        r"\usepackage{amsmath,amssymb,bm,booktabs,xcolor}",
        r"\setlength{\parindent}{0pt}",
        r"\setlength{\parskip}{0.5em}",
        *preamble,
        r"\begin{document}",
        body.strip(),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"
