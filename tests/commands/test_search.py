import re

from program import found


def test_a_moment_is_found_with_its_second_and_its_reason(stocked):
    hit = stocked.pinakes.hits("mission", "control")[0]
    assert (hit["name"], hit["kind"]) == ("film.mp4", "video")
    assert 4 <= hit["at"]["start"] <= 5
    assert "speech" in hit["why"]


def test_either_language_finds_the_other(stocked):
    assert stocked.pinakes.names("如何烤面包")[0] == "bread.txt"
    assert stocked.pinakes.names("city skyline at dusk")[0] == "天际线.md"
    assert stocked.pinakes.names("一只猫")[0] == "one.png"


def test_filters_narrow_the_search(stocked):
    names = stocked.pinakes.names
    assert sorted(names("--kind", "picture")) == ["one.png", "two.png"]
    assert sorted(names("--collection", "notes")) == ["bread.txt", "天际线.md"]
    assert names("--tag", "cat") == ["one.png"]
    assert names("--since", "2001", "--until", "2001-09") == ["bread.txt"]
    assert "bread.txt" not in names("--since", "2002", "bread")
    assert len(names("--kind", "picture", "--limit", "1")) == 1


def test_a_picture_finds_the_shot_that_looks_like_it(stocked, photos):
    hit = stocked.pinakes.hits("--like", photos / "astronaut.png")[0]
    assert (hit["name"], hit["at"]) == ("film.mp4", found(stocked.pinakes.record(hit["id"]), "shot")[1]["at"])


def test_a_batch_saved_on_windows_gets_one_reply_a_line(stocked, tmp_path):
    (tmp_path / "queries.txt").write_bytes("天际线\r\n\r\ndough\r\n".encode("utf-16"))
    replies = stocked.pinakes.json("search", "--batch", tmp_path / "queries.txt", "--limit", "1")
    assert [(reply["query"], [hit["name"] for hit in reply["hits"]]) for reply in replies] == [
        ("天际线", ["天际线.md"]),
        ("", []),
        ("dough", ["bread.txt"]),
    ]


def test_columns_line_up_whatever_the_script(stocked):
    lines = stocked.pinakes.run("search", "--collection", "notes")[0].splitlines()
    assert sorted(re.match(r"\S+ +", line)[0] for line in lines) == ["bread.txt   ", "天际线.md   "]
    assert all(len(line.split()) > 1 for line in lines)


def test_a_heading_is_kept_apart_from_its_paragraph_in_a_hit(stocked):
    assert stocked.pinakes.hits("天际线")[0]["text"].startswith("# 规划 黄昏时分")
