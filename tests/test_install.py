"""What scripts/run.py installs and when, and that the lock agrees with the requirements."""

import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts import lock, run

ROOT = run.ROOT
APP, TOOLS = "requirements.txt", "requirements-dev.txt"
FROM_NOTHING, IN_PLACE = ["venv", "packages", "project"], ["packages", "project"]


class Checkout:
    """A folder with a real venv, in which pip is only recorded."""

    def __init__(self, root: Path, monkeypatch: pytest.MonkeyPatch) -> None:
        self.monkeypatch = monkeypatch
        self.failing = ""
        self.commands: dict[str, tuple[str, ...]] = {}
        root.mkdir()
        for name in (APP, TOOLS, run.LOCK, "pyproject.toml"):
            (root / name).write_text("# as committed\n")
        self.settle_in(root)
        monkeypatch.setattr(run, "run", self._run)
        monkeypatch.setattr(run, "NEWEST", sys.version_info[:2])

    def settle_in(self, root: Path) -> None:
        programs = root / ".venv" / run.PROGRAMS.name
        places = {"ROOT": root, "ENVIRONMENT": programs.parent, "PROGRAMS": programs}
        for name, value in (places | {"PYTHON": str(programs / "python")}).items():
            self.monkeypatch.setattr(run, name, value)

    def install(self, requirements: str = APP, failing: str = "") -> list[str]:
        self.commands, self.failing = {}, failing
        run.install(requirements)
        return list(self.commands)

    def _run(self, *command: str) -> None:
        step = "venv" if "venv" in command else "project" if "--editable" in command else "packages"
        self.commands[step] = command
        if step == self.failing:
            sys.exit(1)
        if step == "venv":
            subprocess.run([*command, "--without-pip"], check=True)
        if step == "project":
            site = Path(sysconfig.get_path("purelib", "venv", {"base": str(run.ENVIRONMENT)}))
            (site / "_editable_impl_bayes_lab.pth").write_text(str(run.ROOT), "utf-8")


@pytest.fixture
def checkout(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Checkout:
    return Checkout(tmp_path / "模式识别 课", monkeypatch)


def test_the_lock_and_the_project_are_installed_once(checkout: Checkout) -> None:
    assert checkout.install() == FROM_NOTHING
    assert {run.LOCK, APP} <= set(checkout.commands["packages"])
    assert checkout.install() == []
    assert checkout.install(TOOLS) == IN_PLACE
    assert checkout.install(TOOLS) == checkout.install() == []


@pytest.mark.parametrize("name", [APP, run.LOCK, "pyproject.toml"])
def test_a_changed_list_is_installed_and_so_is_its_undoing(checkout: Checkout, name: str) -> None:
    checkout.install()
    for text in ("# changed\n", "# as committed\n"):
        (run.ROOT / name).write_text(text)
        assert checkout.install() == IN_PLACE


@pytest.mark.parametrize("trait", ["version", "base_prefix"])
def test_another_python_starts_from_nothing(checkout: Checkout, trait: str) -> None:
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, trait, "another")
        checkout.install()
    (left := run.ENVIRONMENT / "left").touch()
    assert checkout.install() == FROM_NOTHING
    assert not left.exists()


def test_a_moved_folder_or_a_lost_interpreter_starts_from_nothing(checkout: Checkout) -> None:
    checkout.install()
    checkout.settle_in(run.ROOT.rename(run.ROOT.with_name("moved")))
    assert checkout.install() == FROM_NOTHING
    for program in run.PROGRAMS.glob("python*"):
        program.unlink()
    assert checkout.install() == FROM_NOTHING


@pytest.mark.parametrize("step", FROM_NOTHING)
def test_a_failed_install_starts_from_nothing(checkout: Checkout, step: str) -> None:
    with pytest.raises(SystemExit):
        checkout.install(failing=step)
    assert checkout.install() == FROM_NOTHING


def test_the_app_still_starts_after_the_test_tools_failed_to_install(checkout: Checkout) -> None:
    checkout.install()
    with pytest.raises(SystemExit):
        checkout.install(TOOLS, failing="packages")
    assert checkout.install() == []
    assert checkout.install(TOOLS) == FROM_NOTHING


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has launchers in place of links")
def test_the_interpreter_is_a_link_and_a_linked_environment_is_spared(
    checkout: Checkout, tmp_path: Path
) -> None:
    (other := tmp_path / "other").mkdir()
    (other / "kept").touch()
    run.ENVIRONMENT.symlink_to(other)
    checkout.install()
    assert Path(run.PYTHON).is_symlink()
    assert (other / "kept").exists()


def test_a_chinese_folder_is_importable_whatever_the_code_page(checkout: Checkout, tmp_path: Path) -> None:
    checkout.install()
    (run.ROOT / "probe.py").touch()
    checkout.monkeypatch.setenv("LC_ALL", "C")
    subprocess.run([run.PYTHON, "-c", "import probe"], cwd=tmp_path, check=True)


def test_a_python_newer_than_the_lock_takes_the_ranges(checkout: Checkout) -> None:
    checkout.monkeypatch.setattr(run, "NEWEST", (3, sys.version_info.minor - 1))
    checkout.install()
    assert run.LOCK not in checkout.commands["packages"]


def listed(name: str, python: str) -> list[Requirement]:
    lines = (ROOT / name).read_text("utf-8").splitlines()
    every = [Requirement(line) for line in lines if not line.startswith(("#", "-r "))]
    system = {"python_version": python, "python_full_version": f"{python}.0"}
    return [each for each in every if not each.marker or each.marker.evaluate(system)]


@pytest.mark.parametrize("python", lock.PYTHONS)
def test_the_lock_has_one_version_in_range_for_each_requirement(python: str) -> None:
    build = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    assert set(build) <= set(run.BUILDERS)
    pins = listed(run.LOCK, python)
    for wanted in (*listed(APP, python), *listed(TOOLS, python), *map(Requirement, run.BUILDERS)):
        found = [each for pin in pins if pin.name == canonicalize_name(wanted.name) for each in pin.specifier]
        assert [(each.operator, each.version in wanted.specifier) for each in found] == [("==", True)], wanted
