"""The web app's front: it translates HTTP into calls of `conspectus.api.web`, and serves the pages in `static/`.

serving   takes the workspace and the port, and runs the app
app       joins the routes, the guard and the replies to failures
guard     refuses what is foreign or too large, before any route sees it
routes/   a module for each group of routes; `parts` is what they share
"""
