"""Suites for video, sound and pictures."""

from collections import Counter

from .films import SLIDE_SECONDS, dub, slideshow
from .measures import error_rate, f1, mean, overlap_of_boxes, squeeze
from .trial import Figures, Json, Trial, findings, neutral_name

CUT_TOLERANCE_FRAMES = 2


def labelled(trial: Trial, *sets: str) -> list[Json]:
    return [
        row | {"path": trial.data / name / row["file"]} for name in sets for row in trial.rows(f"{name}/labels.jsonl")
    ]


def catalogued(trial: Trial, rows: list[Json]) -> list[tuple[Json, Json]]:
    names = trial.stage("in", (row["path"] for row in rows))
    records = trial.catalogue("in")
    return [(row, records.get(names[row["path"]], {})) for row in rows]


def said(record: Json) -> str:
    return " ".join(line["text"] for line in sorted(findings(record, "speech"), key=lambda f: f["at"]["start"]))


def shot_f1(videos: list[tuple[Json, Json]]) -> float:
    """Cuts and gradual changes together; each counts once, and any further boundary is a false one."""
    right = found = wanted = 0
    for row, record in videos:
        if "cuts" not in row:
            continue
        changes = [(cut, cut) for cut in row["cuts"]] + row.get("gradual", [])
        starts = sorted(round(shot["at"]["start"] * row["fps"]) for shot in findings(record, "shot"))[1:]
        found, wanted = found + len(starts), wanted + len(changes)
        for first, last in changes:
            near = [s for s in starts if first - CUT_TOLERANCE_FRAMES <= s <= last + CUT_TOLERANCE_FRAMES]
            if near:
                starts.remove(near[0])
                right += 1
    return f1(right, found, wanted)


def captions_read(videos: list[tuple[Json, Json]]) -> Figures:
    def text_near(record: Json, time: float) -> str:
        lines = findings(record, "screen_text")
        return "".join(f["text"] for f in lines if all(abs(f["at"][edge] - time) <= 8 for edge in ("start", "end")))

    read = [
        squeeze(caption["text"]) in squeeze(text_near(record, caption["at"]))
        for row, record in videos
        for caption in row.get("screen_text", [])
    ]
    return {"captions_read": mean(read)} if read else {}


def shots(trial: Trial) -> Figures:
    videos = catalogued(trial, labelled(trial, "video-open", "video-broadcast"))
    return {"f1": shot_f1(videos), **captions_read(videos)}


def objects_by_shot(photos: list[Json], record: Json) -> float:
    wanted = {(i, thing["label"]) for i, row in enumerate(photos) for thing in row["objects"]}
    found = {(int(f["at"]["start"] // SLIDE_SECONDS), f["text"]) for f in findings(record, "object")}
    return f1(len(wanted & found), len(found), len(wanted))


def moments_found(trial: Trial, photos: list[Json], name: str) -> float:
    """A photo's caption puts its shot, and no longer stretch, among the first three hits."""

    def is_slide(hit: Json, i: int) -> bool:
        first, last = hit["at"].get("start", -1), hit["at"].get("end", -1)
        return bool(hit["name"] == name and i * SLIDE_SECONDS - 0.2 <= first <= last <= (i + 1) * SLIDE_SECONDS + 0.2)

    asked = [(i, text) for i, row in enumerate(photos) for text in row["captions_en"][:2]]
    replies = trial.batch("in", "search", [text for _, text in asked], "--limit", "3", timed=False)
    return mean(
        any(is_slide(hit, i) for hit in reply["hits"][:3]) for (i, _), reply in zip(asked, replies, strict=True)
    )


def well_timed(sentence: Json, record: Json) -> bool:
    """The lines centred within the sentence hold its words, and start and end within a second of it."""
    lines = sorted(findings(record, "speech"), key=lambda line: line["at"]["start"])
    lines = [f for f in lines if sentence["start"] <= (f["at"]["start"] + f["at"]["end"]) / 2 <= sentence["end"]]
    return (
        bool(lines)
        and abs(lines[0]["at"]["start"] - sentence["start"]) <= 1
        and abs(lines[-1]["at"]["end"] - sentence["end"]) <= 1
        and error_rate([(sentence["text"], " ".join(line["text"] for line in lines))]) <= 0.4
    )


def footage(trial: Trial) -> Figures:
    """The main job: 720p video with shots, objects, titles and speech in both languages."""
    rows = [row for row in labelled(trial, "video-open", "video-broadcast") if row.get("cuts")]
    voices = [labelled(trial, "speech-en"), labelled(trial, "speech-zh")]
    for number, row in enumerate(rows):
        row["name"] = neutral_name(row["file"], ".mp4")
        row["spoken"] = dub(row["path"], voices[number % 2], trial.folder("in") / row["name"])
    slides, slides_name = labelled(trial, "photos-coco")[::5], neutral_name("slides", ".mp4")
    slideshow(slides, trial.folder("in") / slides_name)
    records = trial.catalogue("in")
    videos = [(row, records.get(row["name"], {})) for row in rows]
    transcripts = [(" ".join(clip["text"] for clip in row["spoken"]), said(record)) for row, record in videos]
    return {
        "shot_f1": shot_f1(videos),
        **captions_read(videos),
        "speech_error": error_rate(transcripts),
        "sentences_timed": mean(well_timed(clip, record) for row, record in videos for clip in row["spoken"]),
        "object_f1": objects_by_shot(slides, records.get(slides_name, {})),
        "moments_found": moments_found(trial, slides, slides_name),
    }


def speech(trial: Trial) -> Figures:
    clips = catalogued(trial, labelled(trial, "speech-en", "speech-zh"))
    return {
        f"error_{language}": error_rate((row["text"], said(record)) for row, record in clips if row["lang"] == language)
        for language in ("en", "zh")
    }


def ocr(trial: Trial) -> Figures:
    """Lines read exactly, and the share of the characters read that the labels hold."""
    lines, real, read = [], 0, 0
    for row, record in catalogued(trial, labelled(trial, "ocr-scene")):
        text = squeeze("".join(f["text"] for f in findings(record, "screen_text", "text")))
        wanted = [squeeze(line["text"]) for line in row["lines"] if not line["ignore"]]
        lines += [line in text for line in wanted]
        real, read = real + (Counter(text) & Counter("".join(wanted))).total(), read + len(text)
    return {"lines_read": mean(lines), "precision": real / max(read, 1)}


def object_f1(photos: list[tuple[Json, Json]]) -> float:
    right = found = wanted = 0
    for row, record in photos:
        unseen = [thing for thing in row["objects"] if not thing["crowd"]]
        seen = sorted(findings(record, "object"), key=lambda f: -f["confidence"])
        found, wanted = found + len(seen), wanted + len(unseen)
        for finding in seen:
            for thing in unseen:
                if (
                    thing["label"] == finding["text"]
                    and overlap_of_boxes(thing["box_xywh"], finding["at"]["box"]) >= 0.5
                ):
                    unseen.remove(thing)
                    right += 1
                    break
    return f1(right, found, wanted)


def photos(trial: Trial) -> Figures:
    """Objects, and finding a photo among all of them by its caption: the mean of recall at 1, 5 and 10."""
    pictures = catalogued(trial, labelled(trial, "photos-coco", "photos-flickr8k-cn"))
    figures = {"object_f1": object_f1([pair for pair in pictures if "objects" in pair[0]])}
    for language in ("en", "zh"):
        asked = [
            (text, record.get("name")) for row, record in pictures for text in row.get(f"captions_{language}", [])[:2]
        ]
        replies = trial.batch("in", "search", [text for text, _ in asked], "--limit", "10")
        figures[f"recall_{language}"] = mean(
            name in [hit["name"] for hit in reply["hits"][:depth]]
            for (_, name), reply in zip(asked, replies, strict=False)
            for depth in (1, 5, 10)
        )
    return figures


def capture(trial: Trial) -> Figures:
    places, times, shapes = [], [], []
    for row, record in catalogued(trial, labelled(trial, "capture-metadata")):
        captured, size = record.get("captured", {}), record.get("media", {})
        if row["lat"] is None:
            places.append(record.get("state") == "done" and "lat" not in captured)
        else:
            places.append(all(abs(captured.get(axis, 1000) - row[axis]) < 1e-3 for axis in ("lat", "lon")))
        if local := row.get("time_original") or row.get("time_creation"):
            times.append(captured.get("time", "")[:19] == local[:19])
        if "stored_size" in row:
            turned = row.get("exif_orientation", 1) >= 5 or row.get("rotation", 0) % 180 == 90
            shapes.append([size.get("width"), size.get("height")] == row["stored_size"][:: -1 if turned else 1])
    return {"place": mean(places), "time": mean(times), "upright": mean(shapes)}


def warm_up(trial: Trial) -> Figures:
    """One small file of each kind, so that no suite pays for a build, a download or a conversion."""
    trial.stage("in", (labelled(trial, name)[0]["path"] for name in ("speech-en", "ocr-scene")))
    (trial.folder("in") / "note.txt").write_text("Ada Lovelace wrote from London. 她在伦敦写信。", encoding="utf-8")
    trial.add("in")
    return {}


SUITES = {suite.__name__: suite for suite in (footage, shots, speech, ocr, photos, capture)}
