"""What the routes share: the services behind them, their replies, and the fields that several requests have."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request, Response, UploadFile
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from conspectus.api.web.offer import Offer
from conspectus.api.web.runner import Runner
from conspectus.workspace import MissingError, Workspace

if TYPE_CHECKING:
    from conspectus.api.web.teaching import Teaching

Upload = tuple[str, bytes]  # A name, and the content.
Id = Annotated[str, StringConstraints(min_length=1, max_length=2_000)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Inside = Annotated[str, Field(description="For an inner map, the ids of the opened topics, parted by slashes.")]
Version = Annotated[int, Field(description="The version that the change is meant for.")]


@dataclass
class Services:
    """All that a route may use."""

    workspace: Workspace
    offer: Offer
    runner: Runner

    @cached_property
    def teaching(self) -> "Teaching":
        """Made on first use, because its libraries are slow to load."""
        from conspectus.api.web.teaching import Teaching

        return Teaching(self.workspace)


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


App = Annotated[Services, Depends(_services)]


class Strict(BaseModel):
    """A request's body. A misspelt key is refused, and not passed over."""

    model_config = ConfigDict(extra="forbid")


class Building(Strict):
    """How to build a map. What is left out stays as the map has it, or is the default for a new one."""

    knowledge: Name | None = Field(None, description="One of the names that /api/about lists. By default builtin.")
    topics: int | None = Field(None, ge=1, le=200, description="The most topics. By default up to 30.")
    taught: bool | None = Field(None, description="Whether the taught selector picks the topics.")

    def choices(self) -> dict[str, Any]:
        """Return the choices that were made. For `topics`, null chooses the default."""
        given = self.model_dump(include=set(Building.model_fields), exclude_unset=True)
        return {name: value for name, value in given.items() if value is not None or name == "topics"}


class Uploading(Strict):
    """A request with files. It may take some over from an earlier job, which has them until it is done or deleted."""

    earlier: Id | None = Field(None, description="A job that ended without a result.")
    keep: list[int] = Field([], description="The places in its `files` of those to use again, from 0.")

    def uploads(self, app: Services, files: Iterable[UploadFile]) -> list[Upload]:
        """Return the files that are taken over, and then the new ones."""
        earlier = dict(enumerate(app.workspace.jobs.uploads(self.earlier or "")))
        if not earlier.keys() >= set(self.keep):
            raise MissingError("The files of the earlier attempt are gone. Take them off the list, and add them anew.")
        kept = [(one["name"], one["content"]) for place, one in earlier.items() if place in self.keep]
        return kept + [(file.filename or "", file.file.read()) for file in files]


class Start(Building):
    """A request for documents. They make a new map, or are added to `map`."""

    map: Id | None = None

    def submit(self, app: Services, start: str, title: str, files: Iterable[Upload] = ()) -> Response:
        """Start the job. `start` names a module of `conspectus.api.web.starts`."""
        request = {"start": start, **self.model_dump(exclude={"map", "files", "earlier", "keep"}, exclude_none=True)}
        return started(app.runner.submit("update" if self.map else "build", title, request, self.map, files))


def reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Return plain data as JSON."""
    return Response(json.dumps(value), status, headers, "application/json")


def started(job: Mapping[str, Any]) -> Response:
    """Return the reply that a job has been stored and will run."""
    return reply(job, 202, {"Location": f"/api/jobs/{job['id']}"})


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """Return a refusal, with its cause and way out."""
    return reply({"error": message}, status, headers)


def problem(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """Return the same as problem details (RFC 9457), which Annif's clients expect."""
    details = {"type": "about:blank", "title": HTTPStatus(status).phrase, "detail": message, "status": status}
    return Response(json.dumps(details), status, headers, "application/problem+json")


def attachment(name: str, content: bytes) -> Response:
    """Return a file for the browser to save, and never to show."""
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, errors='replace')}"}
    return Response(content, headers=headers, media_type="application/octet-stream")
