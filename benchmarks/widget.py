"""Boundary redraws a second while dragging in a notebook's widget, in a real JupyterLab in Chromium."""

from benchmarks.pointer import time_drag
from scripts.harness import LAPTOP, chromium
from scripts.jupyter import in_kernel, jupyterlab, view

_TARGET = 30
_PRESETS = "overview", "three-classes", "reject", "six-classes"
_DRAGS = {"mean": "[data-handle=mean-0]", "axis": "[data-handle=axis-0-0]", "prior": "[data-slider=prior-0]"}
_CELL = "import bayes_lab\nfrom bayes_lab.scene.presets import PRESETS\nshown = bayes_lab.widget()\nshown"


def main() -> None:
    with jupyterlab() as lab, chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        lab.run(page, [_CELL])
        view(page, 0)
        print(f"{'scene':15}{'drag':7}{'redraws/s':>10}{'target':>8}")
        for preset in _PRESETS:
            for name, selector in _DRAGS.items():
                in_kernel(page, f"shown.scene = PRESETS[{preset!r}]")
                rate = time_drag(view(page, 0), selector).redraws_a_second
                print(f"{preset:15}{name:7}{rate:10.1f}{_TARGET:8}")


if __name__ == "__main__":
    main()
