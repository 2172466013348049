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
_CHINESE = re.compile(r"[\u2e80-\u9fff\uff00-\uffef]")
_LATIN_MODERN = re.compile(r"[\x00-ķĹ-ňŊ-ťŨ-žƠơƯưȘ-țẠ-ỹ–—‘’‚“”„†‡•…‰‹›€™]")
# Hints on breaking, direction and emoji style. The two joiners stay, since they shape their neighbours.
_SHAPELESS = re.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
# In the letters of ``_kind``: a right-to-left phrase with its numbers, or a word in another script.
_FOREIGN = re.compile(r"r(?:[ m]*[rd]|m)*|g*(?:[ad]?m|f)[fgm]*")

_FONTS = r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi"""
# Fandol comes with TeX Live, MiKTeX and Overleaf, so the file does not depend on the system's fonts.
_CHINESE_FONTS = r"\usepackage[scheme=plain,fontset=fandol]{ctex}"
# Those of TeX Live, macOS, Windows and Linux. None has coloured pictures, which XeTeX cannot set.
_FALLBACKS = (
    "[cmunrm.otf], Times New Roman, Liberation Serif, DejaVu Serif, [FreeSerif.otf], Noto Serif CJK SC,\n"
    "    Songti SC, SimSun, Hiragino Mincho ProN, Yu Gothic, AppleMyungjo, Malgun Gothic, Thonburi,\n"
    "    Leelawadee UI, Nirmala UI, Arial Unicode MS, Segoe UI Symbol, DejaVu Sans, Symbola"
)
# The fonts are those of the computer that compiles the file, so only TeX can choose among them.
_ANY_FONT = r"""% \anyfont{script}{text} takes the first font in \anyfonts that has the text.
% A character that none has is printed as its code point in a box, with a warning.
\TeXXeTstate=1
\ExplSyntaxOn
\clist_new:N \l_any_fonts_clist
\cs_new_protected:Npn \anyfonts #1 { \clist_set:Nn \l_any_fonts_clist {#1} }
\bool_new:N \l_any_found_bool
\cs_new_protected:Npn \any_try:nn #1#2 {
  % Looking for a font that is not there is slow, so each is looked for once.
  \cs_if_exist:cTF { any~absent~#1 } { \let \l_any_font \nullfont }
    { \font \l_any_font = "#1:~" ~ at ~ \use:c {f@size} pt \scan_stop: }
  \ifx \l_any_font \nullfont \cs_gset:cpn { any~absent~#1 } {} \fi
  \bool_set_true:N \l_any_found_bool
  \str_map_inline:nn {#2} {
    \iffontchar \l_any_font `##1 ~ \else \bool_set_false:N \l_any_found_bool \fi }
  \bool_if:NT \l_any_found_bool { \clist_map_break:n { { \l_any_font #2 } } } }
\cs_new_protected:Npn \any_set:nnn #1#2#3 {
  \clist_map_inline:Nn \l_any_fonts_clist { \any_try:nn {##1} {#2} }
  \bool_if:NF \l_any_found_bool {
    \clist_map_inline:nn { Noto~Serif~#1, Noto~Sans~#1 } { \any_try:nn {##1} {#2} } }
  \bool_if:NF \l_any_found_bool {#3} }
\cs_new:Npn \any_code:n #1 {
  U+ \ifnum `#1 < "1000 ~ 0 \fi \ifnum `#1 < "100 ~ 0 \fi \int_to_Hex:n {`#1} }
\cs_new_protected:Npn \any_lost:n #1 {
  \PackageWarning {anyfont} { No~font~has~#1~(\any_code:n {#1}) }
  \fbox { \beginL \tiny \any_code:n {#1} \endL } \hspace {0pt plus 1em} }
\NewDocumentCommand \anyfont {mm} { \leavevmode \group_begin:
  \suppressfontnotfounderror = 1 ~ \XeTeXinterchartokenstate = 0 ~
  \XeTeXlinebreaklocale "th" ~ \XeTeXlinebreakskip = 0pt plus 1pt \scan_stop:
  \any_set:nnn {#1} {#2} { \str_map_inline:nn {#2} { \any_set:nnn {#1} {##1} { \any_lost:n {##1} } } }
  \group_end: }
\NewDocumentCommand \rtl {m} { \leavevmode \beginR #1 \endR }
\ExplSyntaxOff"""


def escaped(text: str) -> str:
    """``text`` as it reads, on one line, for use outside mathematics or inside \\text{}."""
    printable = (
        " " if unicodedata.category(char) in ("Cc", "Zl", "Zp", "Zs") and char != "\u00a0" else char
        for char in unicodedata.normalize("NFC", _SHAPELESS.sub("", text))
    )
    text, written, done = re.sub(" +", " ", "".join(printable)), "", 0
    for run in _FOREIGN.finditer("".join(map(_kind, text))):
        words = " ".join(map(_in_any_font, text[run.start() : run.end()].split(" ")))
        written += _in_main_font(text[done : run.start()]) + (rf"\rtl{{{words}}}" if "r" in run[0] else words)
        done = run.end()
    return written + _in_main_font(text[done:])


def _kind(char: str) -> str:
    """Right-to-left, mark, Greek, Latin letter, digit, space, other in the main fonts (.), or foreign."""
    if unicodedata.bidirectional(char) in ("R", "AL", "AN"):
        return "r"
    if unicodedata.category(char)[0] == "M" or char in "\u200c\u200d":
        return "m"
    if char.isascii():
        return "a" if char.isalpha() else "d" if char.isdigit() else " " if char == " " else "."
    if ord(char) in _ESCAPES:
        return "g" if "Α" <= char <= "ω" else "."
    if _LATIN_MODERN.match(char):
        return "a" if char.isalpha() else "."
    # Fandol has all of GB 2312, and little that is sure beyond it.
    return "." if _CHINESE.match(char) and char.encode("gb2312", "ignore") else "f"


def _in_main_font(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", text.translate(_ESCAPES))


def _in_any_font(word: str) -> str:
    script = unicodedata.name(word[0], "Symbols").split()[0].title()
    return rf"\anyfont{{{script}}}{{{word}}}"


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

    Western European text compiles with pdfLaTeX too. Anything else needs XeLaTeX.
    """
    lines = [
        f"% !TeX program = {'xelatex' if _BEYOND_PDFTEX.search(body) else 'pdflatex'}",
        r"\documentclass[11pt,a4paper]{article}",
        _CHINESE_FONTS if _CHINESE.search(body) else _FONTS,
        r"\tracinglostchars=3 % A character that its font lacks is an error, and is not just left out.",
        *([_ANY_FONT, rf"\anyfonts{{{_FALLBACKS}}}"] if r"\anyfont{" in body else []),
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
