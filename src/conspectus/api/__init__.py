"""The jobs that users ask for, each joining the parts below. Heavy parts are imported when a job starts."""
