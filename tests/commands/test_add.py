import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from program import ffmpeg, found, make_film


def test_each_kind_of_file_gets_its_record(stocked):
    records = {record["name"]: record for record in stocked.pinakes.json("show", "--all")}
    kinds = {name: record["kind"] for name, record in records.items()}
    assert kinds == {
        "film.mp4": "video",
        "one.png": "picture",
        "two.png": "picture",
        "bread.txt": "document",
        "天际线.md": "document",
    }
    assert all(record["state"] == "done" and "missing" not in record for record in records.values())
    assert "captured" not in records["bread.txt"]
    assert "cat" in [thing["text"] for thing in found(records["one.png"], "object")]

    film = records["film.mp4"]
    assert film["media"] == {"duration": 8, "width": 320, "height": 240}
    assert [shot["at"] for shot in found(film, "shot")] == [{"start": 0, "end": 4}, {"start": 4, "end": 8}]
    assert [line["at"] for line in found(film, "speech")] == [{"start": 5, "end": 7}]
    starts = [finding["at"]["start"] for finding in film["findings"]]
    assert starts == sorted(starts)
    assert [Path(preview["path"]).read_bytes()[:2] for preview in film["previews"]] == [b"\xff\xd8"] * 2


def test_a_file_keeps_its_id_when_it_is_moved_saved_again_or_goes_offline(pinakes, files):
    (files / "a.txt").write_text("Boats in the harbour.")
    [first] = pinakes.json("add", files, "--collection", "sea")
    assert "findings" not in first

    (files / "a.txt").rename(files / "b.txt")
    [moved] = pinakes.json("add", files)
    assert (moved["id"], moved["name"], moved["collection"]) == (first["id"], "b.txt", "sea")

    (files / "b.txt").write_text("Camels in the desert.")
    pinakes.json("add", files)
    assert [text["text"] for text in found(pinakes.record(first["id"]), "text")] == ["Camels in the desert."]
    assert [hit["text"] for hit in pinakes.hits("camels")] == ["Camels in the desert."]

    (files / "b.txt").unlink()
    assert pinakes.json("add", files) == []
    assert [(record["id"], record["offline"]) for record in pinakes.json("list")] == [(first["id"], True)]
    assert pinakes.names("camels") == ["b.txt"]


def test_bad_files_fail_alone_with_their_names_and_causes(pinakes, files):
    (files / "good.txt").write_text("All is well.")
    (files / "empty.mp4").touch()
    (files / "broken.jpg").write_bytes(b"\xff\xd8\xff\xe0" + bytes(200))
    _, err = pinakes.run("add", files, files / "absent.txt", status=1)
    assert f"{files}/empty.mp4 is empty" in err
    assert "broken.jpg" in err
    assert "absent.txt: No such file" in err
    states = {record["name"]: record["state"] for record in pinakes.json("list")}
    assert states == {"broken.jpg": "failed", "empty.mp4": "failed", "good.txt": "done"}
    assert {Path(job["path"]).name for job in pinakes.json("jobs", "--dead")} == {"broken.jpg", "empty.mp4"}

    (files / "empty.mp4").unlink()
    (files / "broken.jpg").unlink()
    pinakes.json("add", files)
    assert pinakes.json("jobs") == []


def test_a_truncated_video_gives_what_it_has_and_says_so(pinakes, files, photos):
    make_film(files / "film.mp4", [photos / "chelsea.png", photos / "coffee.png"], seconds=6)
    os.truncate(files / "film.mp4", (files / "film.mp4").stat().st_size // 2)
    _, err = pinakes.run("add", files)
    record = pinakes.record(files / "film.mp4")
    assert record["warnings"][0] in err
    assert "cat" in record["tags"]


def test_a_file_of_another_type_is_skipped_in_a_folder_and_an_error_by_name(pinakes, files):
    with closing(sqlite3.connect(files / "data.db")) as database:
        database.execute("CREATE TABLE t (x)")
    assert "1 skipped" in pinakes.run("add", files)[1]
    assert pinakes.json("list") == []
    assert "data.db: it is not video" in pinakes.run("add", files / "data.db", status=1)[1]


@pytest.mark.parametrize("name", [b"caf\xe9.txt", b"two\nlines \x1b[2J'%s{}.txt"])
def test_any_name_works_and_none_reaches_the_terminal_raw(pinakes, files, name):
    file = files / os.fsdecode(name)
    file.write_text("Lighthouse keeper.")
    [record] = pinakes.json("add", files)
    assert record["name"] == name.decode(errors="replace")
    assert pinakes.record(file)["id"] == record["id"]
    for command in (["list"], ["search", "lighthouse"], ["remove", file]):
        out, _ = pinakes.run(*command)
        assert out.count("\n") == 1
        assert "\x1b" not in out


def test_a_sidecar_is_an_item_only_until_its_main_file_comes(pinakes, files):
    (files / "talk.srt").write_text("1\n00:00:00,500 --> 00:00:01,500\nWelcome aboard.\n")
    assert [record["name"] for record in pinakes.json("add", files)] == ["talk.srt"]
    ffmpeg("-f", "lavfi", "-i", "anullsrc=d=2", files / "talk.wav")
    pinakes.json("add", files / "talk.wav")
    assert [record["name"] for record in pinakes.json("list")] == ["talk.wav"]
    assert pinakes.names("aboard") == ["talk.wav"]


def test_removing_frees_the_previews_and_leaves_the_file(pinakes, files, photos):
    shutil.copy(photos / "chelsea.png", files)
    pinakes.json("add", files)
    preview = Path(pinakes.record(files / "chelsea.png")["previews"][0]["path"])
    assert [record["name"] for record in pinakes.json("remove", files)] == ["chelsea.png"]
    assert pinakes.hits("cat") == []
    assert not preview.exists()
    assert (files / "chelsea.png").read_bytes() == (photos / "chelsea.png").read_bytes()
    assert "no such item" in pinakes.run("remove", files, status=1)[1]
