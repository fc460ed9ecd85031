import json
import os
import pty
import sqlite3
from contextlib import closing, suppress

import pytest
from program import Program


@pytest.mark.parametrize("command", ["list", "show --all", "search boat", "jobs", "jobs retry", "models", "remove x"])
def test_a_missing_library_is_reported_and_not_made(pinakes, command):
    out, err = pinakes.run(*command.split(), status=1)
    assert (out, "there is no library" in err) == ("", True)
    assert not pinakes.library.exists()


@pytest.mark.parametrize(
    "command",
    ["", "fly", "add", "show", "search", "search x --limit 0", "search x --kind smell", "search x --since May"]
    + ["add . --language chinese", "models use nose x", "settings script runic"],
)
def test_wrong_usage_is_status_2(pinakes, command):
    out, err = pinakes.run(*command.split(), status=2)
    assert (out, err.startswith("pinakes: ")) == ("", True)
    assert not pinakes.library.exists()


def test_global_flags_go_before_or_after_the_command(stocked):
    assert stocked.pinakes.run("--json", "list") == stocked.pinakes.run("list", "--json")
    assert json.loads(stocked.pinakes.run("settings", "--json")[0]) == {"script": "simplified"}


def test_a_library_is_private_to_its_owner(stocked):
    library = stocked.pinakes.library
    assert [path for path in [library, *library.iterdir()] if path.stat().st_mode & 0o077] == []


def test_a_newer_library_is_refused_untouched(pinakes, files):
    pinakes.run("settings", "script", "traditional")
    with closing(sqlite3.connect(pinakes.library / "catalogue.db")) as database, database:
        database.execute("UPDATE settings SET value = '999' WHERE name = 'format'")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in pinakes.library.rglob("*")}

    before = contents()
    for command in (["add", files], ["list"], ["jobs", "retry"]):
        assert "newer version" in pinakes.run(*command, status=1)[1]
    assert contents() == before


def test_a_folder_of_the_users_own_is_not_taken_over(files):
    (files / "index").mkdir()
    assert "is not a library" in Program(files).run("add", files / "index", status=1)[1]


def test_without_the_text_model_words_are_found_and_retry_adds_the_meaning(pinakes, files):
    (files / "bread.txt").write_text("Knead the dough and bake the loaf in a hot oven.")
    pinakes.settings = {"PINAKES_MODEL_TEXT": str(files / "no-model")}
    [record] = pinakes.json("add", files)
    assert list(record["missing"]) == ["meaning"]
    assert (pinakes.names("dough"), pinakes.names("烤面包")) == (["bread.txt"], [])
    assert "still without meaning" in pinakes.run("jobs", "retry", status=1)[1]

    pinakes.settings = {}
    [record] = pinakes.json("jobs", "retry")
    assert "missing" not in record
    assert pinakes.names("烤面包") == ["bread.txt"]


def test_models_shows_what_is_pinned_and_what_would_be_better(stocked):
    models = {model["role"]: model for model in stocked.pinakes.json("models")}
    assert models["picture"]["better"] == ["google/siglip2-base-patch32-256"]
    assert "model" not in models["speech"]


def test_changing_the_text_model_keeps_things_found_and_a_bad_one_changes_nothing(pinakes, files):
    (files / "bread.txt").write_text("Knead the dough and bake the loaf in a hot oven.")
    pinakes.json("add", files)
    before = pinakes.json("models")
    pinakes.run("models", "use", "text", files, status=1)
    assert pinakes.json("models") == before

    other = "sentence-transformers/all-MiniLM-L6-v2"
    assert pinakes.json("models", "use", "text", other)[0]["model"] == other
    assert pinakes.names("making sourdough at the bakery") == ["bread.txt"]


def test_a_terminal_is_shown_the_progress(pinakes, files):
    for number in range(100):
        (files / f"{number}.txt").write_text(f"Note number {number} is about ships.")
    ours, theirs = pty.openpty()
    pinakes.settings = {"TERM": "xterm"}
    process = pinakes.start("add", files, stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # how a terminal says that its program has gone
        while piece := os.read(ours, 4096):
            shown += piece
    os.close(ours)
    assert (process.communicate()[0], process.returncode) == (b"", 0)
    assert b"\rCataloguing: " in shown
    assert shown.endswith(b"100 catalogued\r\n")


def test_show_gives_a_person_one_row_of_objects_and_only_the_likely_scenes(stocked):
    out, _ = stocked.pinakes.run("show", stocked.media / "two.png")
    rows = [line.split(maxsplit=1) for line in out.splitlines() if line.strip().startswith(("object", "scene"))]
    assert [kind for kind, _ in rows] == ["scene", "object"]
    assert rows[0][1] == "espresso"
    assert {"cup", "spoon"} <= set(rows[1][1].split(", "))
