"""Starting from files."""

from typing import Annotated

from fastapi import APIRouter, File, Response, UploadFile
from pydantic import Field

from conspectus.errors import InputError
from conspectus.server.routes.parts import App, Start, Uploading

router = APIRouter()


class Files(Start, Uploading):
    """Files in any format that Conspectus reads, and a table's columns where their names are unusual."""

    files: list[UploadFile] = Field([])
    id_column: str = Field("", max_length=200)
    title_column: str = Field("", max_length=200)
    text_column: str = Field("", max_length=200)


@router.post("/files", status_code=202)
def files(app: App, body: Annotated[Files, File()]) -> Response:
    """Map uploaded files, or add them to a map."""
    if not (uploads := body.uploads(app, body.files)):
        raise InputError("Choose at least one file, or drop it here.")
    what = uploads[0][0][:200] if len(uploads) == 1 else f"{len(uploads):,} files"
    return body.submit(app, "files", f"{'Add' if body.map else 'Map'} {what}", uploads)
