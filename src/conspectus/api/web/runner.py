"""Starting, watching and cancelling jobs."""

import json
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from conspectus.api.web.offer import Offer
from conspectus.workspace import ConflictError, Workspace
from conspectus.workspace.jobs import ACTIVE, STOPPED

AT_ONCE = 2
INTERRUPTED = "Conspectus was stopped before this had finished. Nothing was changed."
DIED = "The job's process died, perhaps for lack of memory. Try it again, or with fewer documents."

Job = dict[str, Any]


class Runner:
    """Runs a workspace's jobs. Those that an earlier run left unfinished are marked, and listed in `interrupted`."""

    def __init__(self, workspace: Workspace, offer: Offer) -> None:
        self.workspace, self.jobs, self.offer = workspace, workspace.jobs, offer
        self._threads, self._idle = ThreadPoolExecutor(AT_ONCE), queue.LifoQueue[_Worker]()
        self._busy: dict[str, _Worker] = {}
        self._lock, self._closed = threading.Lock(), False
        self.interrupted = [job["title"] for job in self.jobs.unfinished() if self._interrupt(job["id"])]

    def submit(
        self, kind: str, title: str, request: Job, map_id: str | None = None, files: Iterable[tuple[str, bytes]] = ()
    ) -> Job:
        """Store a job of a kind, which is a module of `jobs`, and run it when a worker is free."""
        if "knowledge" in request:
            self.offer.knowledge_named(request["knowledge"])
        id_ = self.jobs.add(kind, title, request, map_id, files)
        self._threads.submit(self._run, id_)
        return self.status(id_)

    def status(self, id_: str) -> Job:
        """Return a job's state, with its progress or how it ended."""
        return self._shown(self.jobs.get(id_))

    def unfinished(self) -> list[Job]:
        """Return the status of every job that is under way, or ended without a result."""
        return [self._shown(job) for job in self.jobs.unfinished()]

    def cancel(self, id_: str) -> Job:
        """Stop a job. One that has already ended stays as it is."""
        with self._lock:
            if self.jobs.move(id_, ACTIVE, "cancelled") and id_ in self._busy:
                self._busy.pop(id_).process.kill()
        return self.status(id_)

    def retry(self, id_: str) -> Job:
        """Run a job again that ended without a result."""
        if not self.jobs.move(self.jobs.get(id_)["id"], STOPPED, "waiting"):
            raise ConflictError("This job is already under way, or done.")
        self._threads.submit(self._run, id_)
        return self.status(id_)

    def forget(self, id_: str) -> None:
        """Stop a job and delete it, with its files."""
        self.cancel(id_)
        self.jobs.delete(id_)

    def abandon(self, ids: Iterable[str]) -> None:
        """End the work on jobs that went with their map."""
        with self._lock:
            for id_ in self._busy.keys() & ids:
                self._busy.pop(id_).process.kill()

    def close(self) -> None:
        """End the workers. The next start reports the jobs that they leave."""
        with self._lock:
            self._closed = True
            while self._busy:
                self._busy.popitem()[1].process.kill()
        self._threads.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()

    def _interrupt(self, id_: str) -> bool:
        return self.jobs.move(id_, ACTIVE, "interrupted", error=INTERRUPTED)

    def _shown(self, job: Job) -> Job:
        worker = self._busy.get(job["id"]) if job["state"] == "running" else None
        facts = {key: job[key] for key in ("id", "kind", "title", "map", "state", "started", "request")}
        facts |= {"ontology": job["request"].get("ontology"), "progress": worker and worker.progress}
        return facts | {"files": self.jobs.files(job["id"])} | dict(job["outcome"])

    def _run(self, id_: str) -> None:
        with self._lock:
            if self._closed or not self.jobs.move(id_, ("waiting",), "running"):
                return
            worker = self._busy[id_] = _Worker(self.workspace) if self._idle.empty() else self._idle.get()
        survived = worker.do({"job": id_, "offer": asdict(self.offer)})
        with self._lock:
            if self._busy.get(id_) is worker:  # Or else it was killed on purpose.
                del self._busy[id_]
                if survived:
                    self._idle.put(worker)
                    return
                self.jobs.move(id_, ("running",), "failed", error=DIED)
        worker.close()


class _Worker:
    """A process that stays between jobs, with its models loaded."""

    def __init__(self, workspace: Workspace) -> None:
        self.scratch, self.progress = tempfile.mkdtemp(prefix="conspectus-"), None
        command = [sys.executable, "-P", "-m", "conspectus.api.web.worker", str(workspace.path), self.scratch]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, start_new_session=True)

    def do(self, order: Job) -> bool:
        """Wait for a job's end, and tell whether the process lived to see it."""
        for reply in self._replies(order):
            self.progress = reply
            if reply is None:
                return True
        return False

    def close(self) -> None:
        self.process.kill()
        with suppress(OSError):
            self.process.communicate()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _replies(self, order: Job) -> Iterator[Any]:
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError, ValueError):
            print(json.dumps(order), file=self.process.stdin, flush=True)
            for line in self.process.stdout:
                yield json.loads(line)
