"""Joining the staged rows into the pack's tables. SQLite sorts on disk, so memory does not grow with the wiki."""

import sqlite3
from array import array

from conspectus.knowledge.dumps.digest import ARTICLE, REDIRECT
from conspectus.knowledge.interface import ALIAS

MOST_INLINKS = 100
MOST_ALIASES = 12
RAREST_SENSE = 100  # A sense that gets less than one in so many of a phrase's links is dropped.

STEPS = {
    "Following redirects": f"""
CREATE TABLE staging.resolved(target INTEGER PRIMARY KEY, concept INTEGER);
INSERT INTO resolved
  SELECT page.n, CASE WHEN page.kind = {ARTICLE} THEN page.n WHEN final.kind = {ARTICLE} THEN final.n END
  FROM pages page LEFT JOIN pages final ON page.kind = {REDIRECT} AND final.n = page.target ORDER BY page.n;
CREATE TABLE staging.by_key(title_key INTEGER PRIMARY KEY, concept INTEGER);
INSERT OR IGNORE INTO by_key SELECT title_key, n FROM pages WHERE kind = {ARTICLE} ORDER BY title_key, page_id;
-- An export of some pages lacks most redirects, so a link to a missing page goes to the one that has the same key.
CREATE TABLE staging.anchors AS
  SELECT source, key, iif(resolved.target ISNULL, by_key.concept, resolved.concept) AS concept, lower FROM links
  LEFT JOIN resolved USING(target) LEFT JOIN by_key ON resolved.target ISNULL AND by_key.title_key = target_key;
DROP TABLE links
""",
    "Counting anchors": f"""
CREATE TABLE staging.linked(key INTEGER PRIMARY KEY, linked);
INSERT INTO linked SELECT key, count(*) FROM anchors GROUP BY key;
INSERT INTO senses SELECT key, concept, sum(link), max(named) FROM (
    SELECT key, concept, 1 AS link, 0 AS named FROM anchors WHERE concept NOT NULL
    UNION ALL SELECT key, concept, 0, named FROM names CROSS JOIN resolved USING(target) WHERE concept NOT NULL
  ) AS meant GROUP BY key, concept
  HAVING max(named) OR sum(link) * {RAREST_SENSE} >= (SELECT linked FROM linked WHERE linked.key = meant.key);
INSERT INTO aliases SELECT * FROM (
    SELECT concept, row_number() OVER (PARTITION BY concept ORDER BY links DESC, length(alias), alias) AS place, alias
    FROM (SELECT concept, links, min(alias) AS alias FROM names CROSS JOIN resolved USING(target)
          CROSS JOIN senses USING(key, concept) WHERE alias NOT NULL AND senses.named = {ALIAS} GROUP BY concept, key)
  ) WHERE place <= {MOST_ALIASES}
""",
    "Relating articles": f"""
CREATE TABLE staging.inlinks(concept INTEGER PRIMARY KEY, count, lower, sources);
INSERT INTO inlinks SELECT concept, count(*), sum(lower), sampled(group_concat(source))
  FROM anchors WHERE concept NOT NULL GROUP BY concept;
INSERT INTO neighbours SELECT n, ifnull(count, 0), ifnull(lower, 0),
    iif(sources ISNULL, outlinks, united(outlinks, sources))
  FROM pages LEFT JOIN inlinks ON concept = n WHERE kind = {ARTICLE} ORDER BY n
""",
    "Joining categories": f"""
DELETE FROM category_names WHERE n IN hidden;
INSERT OR IGNORE INTO concepts(n, id, name) SELECT n, id, name FROM category_names;
INSERT OR IGNORE INTO parents SELECT child, parent FROM memberships
  WHERE child != parent AND parent IN (SELECT n FROM category_names) AND child IN (SELECT n FROM concepts)
  ORDER BY 1, 2;
-- A main article has its category's name, up to plurals. It is a member too, or else is spelled the same.
CREATE INDEX staging.title_keys ON pages(title_key, n) WHERE kind = {ARTICLE};
INSERT OR IGNORE INTO merged SELECT category, article FROM (
    SELECT category.n AS category, article.n AS article, article.id = category.name AS same,
           EXISTS (SELECT 1 FROM parents WHERE child = article.n AND parent = category.n) AS member
    FROM category_names category CROSS JOIN pages ON pages.title_key = category.title_key AND kind = {ARTICLE}
    CROSS JOIN concepts article ON article.n = pages.n
  ) WHERE same OR member ORDER BY category, member DESC, same DESC, article
""",
}


def add_functions(database: sqlite3.Connection) -> None:
    """Give the database the functions that the steps call."""
    database.create_function("sampled", 1, _sampled)
    database.create_function("united", 2, _united)


def _sampled(sources: str) -> bytes:
    """Keep the lowest numbers: then two much-linked pages keep the same ones of the sources that they share."""
    return array("q", sorted(set(map(int, sources.split(","))))[:MOST_INLINKS]).tobytes()


def _united(outlinks: bytes, sources: bytes) -> bytes:
    return array("i", sorted({*array("i", outlinks), *(source >> 32 for source in array("q", sources))})).tobytes()
