import pytest
import torch
from PIL import Image
from stand_ins import worst_cosine
from torchvision.ops import box_convert, box_iou
from transformers import AutoImageProcessor, AutoModelForImageClassification, AutoModelForObjectDetection


def test_real_vit(ours, photos):
    name = "google/vit-base-patch16-224"
    model = AutoModelForImageClassification.from_pretrained(name)
    vectors = model.vit(**AutoImageProcessor.from_pretrained(name)(photos, return_tensors="pt")).last_hidden_state[:, 0]

    sights = ours("picture", name, photos)

    assert worst_cosine([sight["vector"] for sight in sights], vectors) > 0.98
    for sight, chances in zip(sights, model.classifier(vectors).softmax(-1), strict=True):
        label = model.config.id2label[chances.argmax().item()]
        assert sight["labels"][label] == pytest.approx(chances.max().item(), abs=0.08)


def test_real_detr(ours, photos):
    """Each side finds whatever the other is sure of. Both get the size at which ours runs a 4:3 picture."""
    name = "facebook/detr-resnet-50"
    photos = [photo.resize((640, 480), Image.BILINEAR) for photo in photos]
    model = AutoModelForObjectDetection.from_pretrained(name)
    processor = AutoImageProcessor.from_pretrained(name, do_resize=False)

    for photo, found in zip(photos, ours("objects", name, photos), strict=True):
        [theirs] = processor.post_process_object_detection(
            model(**processor(photo, return_tensors="pt")), 0.5, [(480, 640)]
        )
        boxes = box_convert(torch.tensor([thing["box"] for thing in found]), "xywh", "xyxy")
        names = [model.config.id2label[label] for label in theirs["labels"].tolist()]
        same_name = torch.tensor([[thing["name"] == name for name in names] for thing in found])
        matches = same_name & (box_iou(boxes, theirs["boxes"]) > 0.85)

        assert matches.any(1).all(), (found, theirs)
        assert matches.any(0)[theirs["scores"] > 0.97].all(), (found, theirs)
