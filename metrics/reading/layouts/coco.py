"""COCO's caption annotations, and Karpathy's split of them. Results are a plain table."""

from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout, field, objects


def _fits(file: Opened) -> bool:
    paths = "annotations.0.caption", "images.0.sentences.0.raw"
    return any(field(file.first_record, path) for path in paths)


def _read(file: Opened, spec: FileSpec) -> Table:
    document = file.first_record
    captions: dict[str, list[object]] = {}
    for annotation in objects(document.get("annotations")):
        captions.setdefault(str(annotation.get("image_id")), []).append(annotation.get("caption"))
    for image in objects(document.get("images")):
        if sentences := objects(image.get("sentences")):
            name = str(image.get("cocoid", image.get("imgid")))
            captions[name] = [each.get("raw") for each in sentences]
    rows = [{"image_id": name, "captions": texts} for name, texts in captions.items()]
    roles = {"image_id": Role.ID, "captions": Role.REFERENCE}
    return records_table(file.name, rows, None, spec.columns, roles)


COCO = Layout("coco", "COCO captions", _fits, _read)
