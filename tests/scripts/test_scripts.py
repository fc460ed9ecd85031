"""The scripts that set a machine up and count the tests."""

import functools
import hashlib
import http.server
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"


def run(*command, **variables):
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)


def write_program(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.fixture
def mirror(tmp_path):
    """The address of a file that stands in for micromamba."""
    file = write_program(tmp_path / "mirror/micromamba", "#!/bin/sh\necho mamba\n")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=file.parent)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/micromamba"
        server.shutdown()


def test_micromamba_with_the_right_checksum_is_fetched_once(mirror, tmp_path):
    checksum = hashlib.sha256((tmp_path / "mirror/micromamba").read_bytes()).hexdigest()
    text = re.sub("[0-9a-f]{64}", checksum, (SCRIPTS / "fetch-micromamba").read_text())
    script = write_program(tmp_path / "fetch", text)

    first = run(script, tmp_path / "a cache", PINAKES_MICROMAMBA_URL=mirror)
    second = run(script, tmp_path / "a cache", PINAKES_MICROMAMBA_URL=mirror + "-gone")

    assert run(first.stdout.strip()).stdout == "mamba\n"
    assert second.stdout == first.stdout


@pytest.mark.parametrize(("suffix", "message"), [("", "wrong checksum"), ("-gone", "Could not download")])
def test_a_wrong_or_missing_micromamba_leaves_nothing(mirror, tmp_path, suffix, message):
    result = run(SCRIPTS / "fetch-micromamba", tmp_path / "cache", PINAKES_MICROMAMBA_URL=mirror + suffix)

    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert not any(path.is_file() for path in (tmp_path / "cache").rglob("*"))


def test_another_platform_is_refused_by_name(mirror, tmp_path):
    uname = write_program(tmp_path / "bin/uname", "#!/bin/sh\necho Darwin arm64\n")
    path = f"{uname.parent}:{os.environ['PATH']}"

    result = run(SCRIPTS / "fetch-micromamba", tmp_path, PATH=path, PINAKES_MICROMAMBA_URL=mirror)

    assert result.returncode == 1
    assert "this is Darwin arm64" in result.stderr


def test_a_failed_installation_is_redone_and_a_finished_one_is_not(tmp_path):
    def install(steps):
        script = f'set -e; source "$0"; fill() {{ mkdir "$2"; {steps}; }}; folder=$(installed "$0" fill); ls "$folder"'
        return run("bash", "-c", script, SCRIPTS / "environment.sh", XDG_CACHE_HOME=str(tmp_path))

    assert install('touch "$2/half"; false; true').returncode == 1
    assert install('touch "$2/whole"').stdout == "whole\n"
    assert install('touch "$2/again"').stdout == "whole\n"


def test_a_suite_that_crashed_counts_as_a_failure(tmp_path):
    cases = "<testcase/><testcase/><testcase><failure/></testcase><testcase><skipped/></testcase>"
    (tmp_path / "mixed.xml").write_text(f"<testsuite>{cases}</testsuite>")
    (tmp_path / "crashed_at_exit.xml").write_text("<testsuite><testcase/></testsuite>")
    (tmp_path / "crashed_at_exit.failed").touch()

    result = run(sys.executable, SCRIPTS / "count_tests.py", tmp_path, "mixed", "crashed_at_exit", "crashed")

    assert result.stdout.splitlines()[-1] == "3 passed, 3 failed, 1 skipped"
    assert result.returncode == 1
