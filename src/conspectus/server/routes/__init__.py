"""The JSON routes. Each of these modules has a `router`; docs/routes.md describes them."""

MODULES = (
    "about",
    "search",
    "files",
    "crawl",
    "jobs",
    "maps",
    "documents",
    "corrections",
    "teaching",
    "reviews",
    "ontologies",
)
