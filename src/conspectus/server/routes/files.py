"""Starting from files."""

from typing import Annotated

from fastapi import APIRouter, File, Response, UploadFile
from pydantic import Field

from conspectus.server.routes.parts import App, Start

router = APIRouter()


class Files(Start):
    """Files in any format that Conspectus reads, and a table's columns where their names are unusual."""

    files: list[UploadFile] = Field(min_length=1)
    id_column: str = Field("", max_length=200)
    title_column: str = Field("", max_length=200)
    text_column: str = Field("", max_length=200)


@router.post("/files", status_code=202)
def files(app: App, body: Annotated[Files, File()]) -> Response:
    """Map uploaded files, or add them to a map."""
    what = str(body.files[0].filename)[:200] if len(body.files) == 1 else f"{len(body.files):,} files"
    return body.submit(app, "files", f"{'Add' if body.map else 'Map'} {what}", body.files)
