"""Watching and stopping jobs."""

from fastapi import APIRouter, Response

from conspectus.server.routes.parts import App, reply, started

router = APIRouter(prefix="/jobs")


@router.get("")
def list_jobs(app: App) -> Response:
    """The jobs that are under way, or ended without a result."""
    return reply(app.runner.unfinished())


@router.get("/{job}")
def get_job(app: App, job: str) -> Response:
    """A job's state, with its progress, its result or its error."""
    return reply(app.runner.status(job))


@router.post("/{job}/cancel")
def cancel_job(app: App, job: str) -> Response:
    """Stop a job."""
    return reply(app.runner.cancel(job))


@router.post("/{job}/retry", status_code=202)
def retry_job(app: App, job: str) -> Response:
    """Run a failed, cancelled or interrupted job again."""
    return started(app.runner.retry(job))


@router.delete("/{job}", status_code=204)
def delete_job(app: App, job: str) -> None:
    """Stop a job and forget it."""
    app.runner.forget(job)
