"""The kinds of job. Each module has `run(task)`, which ends by storing its result within `task.finishing()`."""
