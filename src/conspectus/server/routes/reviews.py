"""Blind reviews."""

from typing import Annotated

from fastapi import APIRouter, File, Path, Query, Response, UploadFile
from pydantic import Field

from conspectus.api.web import reviews
from conspectus.api.web.reviews.outcome import Outcome
from conspectus.errors import InputError
from conspectus.server.routes.parts import App, Name, Strict, Uploading, attachment, reply, started

router = APIRouter()

Level = Annotated[int, Field(ge=0, lt=reviews.LEVELS)]
LAST_NUMBER = 1_000_000
Number = Annotated[int, Path(ge=1, le=LAST_NUMBER)]
Seen = Annotated[str, Query(max_length=100, description="The item's `version`, if it has a rating.")]


class Review(Uploading):
    """What to rate, and beside what: a model file, or else a field of the documents, or else a baseline."""

    kind: Name = Field(examples=list(reviews.KINDS))
    field: str = Field("", max_length=200)
    model: UploadFile | None = None


class Rating(Strict):
    """A level for each part and for each question. `guess` is 0 for the product and 1 for its rival."""

    parts: list[Level]
    answers: list[Level] = Field([])
    guess: int | None = Field(None, ge=0, le=1)
    comment: str = Field("", max_length=5_000)


@router.post("/maps/{map}/reviews", status_code=202)
def start_review(app: App, map: str, body: Annotated[Review, File()]) -> Response:
    """Prepare a review of a map."""
    if body.kind not in reviews.KINDS:
        raise InputError(f"There is no such kind of review. Choose one of {', '.join(reviews.KINDS)}.")
    request, files = body.model_dump(include={"kind", "field"}), body.uploads(app, [body.model] if body.model else [])
    return started(app.runner.submit("review", f"Prepare a review of {body.kind}", request, map, files))


@router.get("/maps/{map}/reviews")
def list_reviews(app: App, map: str) -> Response:
    """A map's reviews, the newest first."""
    return reply(app.workspace.reviews.listed(app.workspace.maps.shown(map)["id"]))


@router.get("/reviews/{review}")
def get_review(app: App, review: str, after: Annotated[int, Query(ge=0, le=LAST_NUMBER)] = 0) -> Response:
    """A review's form, and the first unrated item after a number."""
    return reply(reviews.page(app.workspace, review, app.workspace.reviews.next_item(review, after)))


@router.get("/reviews/{review}/ratings")
def list_ratings(app: App, review: str) -> Response:
    """The rated items, without their sources."""
    return reply(reviews.ratings(app.workspace, review))


@router.get("/reviews/{review}/ratings/{item}")
def get_rating(app: App, review: str, item: Number) -> Response:
    """A review's form, and an item with its rating."""
    return reply(reviews.page(app.workspace, review, app.workspace.reviews.item(review, item)))


@router.put("/reviews/{review}/ratings/{item}")
def rate_item(app: App, review: str, item: Number, body: Rating, version: Seen = "") -> Response:
    """Rate an item or change its rating, and get the next."""
    reviews.rate(app.workspace, review, item, body.model_dump(), version)
    return get_review(app, review, item)


@router.delete("/reviews/{review}/ratings/{item}")
def take_back_rating(app: App, review: str, item: Number, version: Seen = "") -> Response:
    """Take a rating back, and get its item."""
    app.workspace.reviews.rate(review, item, None, version)
    return get_rating(app, review, item)


@router.get("/reviews/{review}/results")
def get_results(app: App, review: str) -> Response:
    """How often each source got each rating, the comments, and the command that learns from the download."""
    return reply(Outcome(app.workspace, review).results())


@router.get("/reviews/{review}/download")
def download_ratings(app: App, review: str) -> Response:
    """All ratings and comments, as JSON Lines for `conspectus train` or `conspectus crawl --like`."""
    return attachment(*Outcome(app.workspace, review).download())


@router.delete("/reviews/{review}", status_code=204)
def delete_review(app: App, review: str) -> None:
    """Delete a review with its ratings."""
    app.workspace.reviews.delete(review)
