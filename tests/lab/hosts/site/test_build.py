"""What a build refuses, and how it says so. tests/browser/ builds a site and runs it."""

import re
import sys
from pathlib import Path

import pytest

from bayes_lab.hosts import cli
from bayes_lab.hosts.site import fetching, pins, tools
from bayes_lab.hosts.site.cache import VARIABLE
from bayes_lab.hosts.site.errors import BuildError
from bayes_lab.hosts.site.folder import RECORD, publish
from bayes_lab.hosts.site.trees import read, write


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "cache"))


@pytest.fixture
def downloader(monkeypatch):
    """Runs this code in place of pip and npm."""
    return lambda code: monkeypatch.setattr(fetching, "_command", lambda _: [sys.executable, "-c", code])


def refusal(folder):
    with pytest.raises(SystemExit) as stopped:
        cli.main(["site", str(folder)])
    return stopped.value.code


@pytest.mark.parametrize("name", ["index.html", RECORD])
def test_someone_elses_folder_is_refused_before_any_download(tmp_path, name):
    write(tmp_path / "out", {name: b"mine"})
    assert "did not make" in refusal(tmp_path / "out")
    assert "is a file" in refusal(tmp_path / "out" / name)
    assert read(tmp_path) == {f"out/{name}": b"mine"}


def test_a_rebuild_replaces_its_own_files_and_keeps_the_owners(tmp_path):
    publish(tmp_path, {"index.html": b"1", "assets/a/one.js": b"1"})
    write(tmp_path, {"CNAME": b"mine", "notes/index.html": b"mine"})
    publish(tmp_path, {"index.html": b"2", "assets/b/two.js": b"2"})
    after = read(tmp_path)
    assert after.keys() == {RECORD, "index.html", "assets/b/two.js", "CNAME", "notes/index.html"}
    assert after["index.html"] == b"2"
    assert not (tmp_path / "assets" / "a").exists()
    with pytest.raises(BuildError, match="was not made by"):
        publish(tmp_path, {"notes/index.html": b"3"})
    assert read(tmp_path) == after


def test_an_edited_record_reaches_nothing_outside_the_folder(tmp_path):
    out, other = tmp_path / "out", tmp_path / "other.txt"
    publish(out, {"index.html": b""})
    other.touch()
    with (out / RECORD).open("a") as record:
        record.write(f"../other.txt\n{other}\n")
    publish(out, {"index.html": b""})
    assert other.exists()


def test_a_missing_program_is_named_with_its_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tools, "find_spec", lambda _: None)
    assert "npm is not on the PATH. Install Node.js" in refusal(tmp_path / "out")
    assert not (tmp_path / "out").exists()
    with pytest.raises(BuildError, match="ensurepip"):
        fetching.fetch(pins.PLOTLY)


def test_a_failed_download_gives_its_cause_and_only_a_whole_one_is_kept(tmp_path, downloader):
    downloader("open('half.tgz', 'w'); exit('no route')")
    assert re.search(r"pyodide [\d.]+ could not be downloaded.*\n +no route", refusal(tmp_path / "out"))
    downloader("open('whole.tgz', 'w')")
    assert fetching.fetch(pins.PYODIDE).name == "whole.tgz"
    downloader("exit('asked again')")
    assert fetching.fetch(pins.PYODIDE).name == "whole.tgz"


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "cache").touch()
    assert re.search("could not be read or written.*cache", refusal(tmp_path / "out"))


def test_the_sites_libraries_are_those_that_the_tests_run_on():
    lock = (Path(__file__).parents[4] / "requirements-lock.txt").read_text("utf-8").split()
    assert [pin for pin in pins.PINS if pin.platform and f"{pin.name}=={pin.version}" not in lock] == []
