"""The workspace's tables. Its format is the number of migrations applied: add to the list, and never edit an entry."""

APPLICATION_ID = 0x436F6E73  # "Cons"

MIGRATIONS: list[str] = [
    """
    CREATE TABLE maps (
        id TEXT PRIMARY KEY, version INTEGER NOT NULL, head INTEGER NOT NULL,
        changed TEXT NOT NULL, origin JSON NOT NULL
    );
    CREATE TABLE collections (
        id TEXT PRIMARY KEY, map TEXT NOT NULL REFERENCES maps ON DELETE CASCADE,
        size INTEGER NOT NULL, input JSON NOT NULL
    );
    CREATE TABLE documents (
        collection TEXT NOT NULL REFERENCES collections ON DELETE CASCADE, id TEXT NOT NULL,
        brief TEXT NOT NULL, keyphrases TEXT NOT NULL, words TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX documents_in_order ON documents (collection);
    CREATE INDEX documents_by_id ON documents (collection, id);
    CREATE TABLE revisions (
        map TEXT NOT NULL REFERENCES maps ON DELETE CASCADE, number INTEGER NOT NULL, collection TEXT NOT NULL,
        change TEXT NOT NULL, summary JSON NOT NULL, content TEXT NOT NULL, PRIMARY KEY (map, number)
    );
    CREATE TABLE jobs (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, title TEXT NOT NULL, map TEXT REFERENCES maps ON DELETE CASCADE,
        state TEXT NOT NULL, started TEXT NOT NULL, request JSON NOT NULL, outcome JSON NOT NULL DEFAULT '{}'
    );
    CREATE TABLE uploads (
        job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE, name TEXT NOT NULL, content BLOB NOT NULL
    );
    CREATE TABLE classrooms (
        map TEXT PRIMARY KEY REFERENCES maps ON DELETE CASCADE, id TEXT NOT NULL, version INTEGER NOT NULL,
        progress JSON NOT NULL, candidates TEXT NOT NULL, graph BLOB NOT NULL
    );
    CREATE TABLE advice (weight REAL NOT NULL, content BLOB NOT NULL);
    CREATE TABLE selector (id INTEGER PRIMARY KEY CHECK (id = 1), state JSON NOT NULL);
    CREATE TABLE reviews (
        id TEXT PRIMARY KEY, map TEXT NOT NULL REFERENCES maps ON DELETE CASCADE,
        kind TEXT NOT NULL, started TEXT NOT NULL, sources JSON NOT NULL
    );
    CREATE TABLE items (
        review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE, number INTEGER NOT NULL,
        rating JSON, content JSON NOT NULL, PRIMARY KEY (review, number)
    );
    CREATE TABLE ontologies (
        id TEXT PRIMARY KEY, root TEXT NOT NULL, knowledge TEXT NOT NULL, strategy TEXT NOT NULL,
        version INTEGER NOT NULL, changed TEXT NOT NULL, answers JSON NOT NULL, asking JSON, built JSON
    );
    CREATE TABLE ontology_files (
        ontology TEXT NOT NULL REFERENCES ontologies ON DELETE CASCADE, format TEXT NOT NULL, content BLOB NOT NULL,
        PRIMARY KEY (ontology, format)
    );
    """,
    "UPDATE documents SET words = folded(words) WHERE length(words) < length(CAST(words AS BLOB))",
    # The notes of the jobs that are still known become their maps' first accounts.
    """
    CREATE TABLE accounts (
        id TEXT PRIMARY KEY, map TEXT NOT NULL REFERENCES maps ON DELETE CASCADE, revision INTEGER NOT NULL,
        time TEXT NOT NULL, content JSON NOT NULL, report TEXT NOT NULL
    );
    INSERT INTO accounts
    SELECT jobs.id, maps.id, 1, started, json_object('title', title, 'notes', json_extract(outcome, '$.notes')), ''
    FROM jobs JOIN maps ON maps.id = json_extract(outcome, '$.result.map')
    WHERE json_array_length(outcome, '$.notes')
    """,
    # A lesson becomes a list of choices by name, and knows its documents where that can still be told.
    """
    ALTER TABLE advice ADD choice TEXT;
    ALTER TABLE classrooms ADD collection TEXT;
    UPDATE classrooms SET collection = (
        SELECT collections.id FROM maps JOIN revisions ON revisions.map = maps.id AND number = head
        JOIN collections ON collections.id = revisions.collection
        WHERE maps.id = classrooms.map
        AND (size = (SELECT count(atom) FROM json_tree(candidates, '$[1]'))
             OR (SELECT count(*) FROM collections AS every WHERE every.map = maps.id) = 1)
    );
    UPDATE classrooms SET progress = (
        SELECT json_group_array(json_object(
            'name', json_extract(candidates, '$[0][' || value || ']'), 'accept', json(accept), 'share', 1, 'row', value,
            'turn', (
                SELECT ifnull(json_array_length(content, '$.corrections'), 0) FROM maps
                JOIN revisions ON revisions.map = maps.id AND number = head WHERE maps.id = classrooms.map
            )
        )) FROM (
            SELECT value, 'true' AS accept FROM json_each(progress, '$.chosen')
            UNION ALL SELECT value, 'false' FROM json_each(progress, '$.discarded')
        )
    );
    ALTER TABLE classrooms RENAME progress TO choices
    """,
]
