"""The tables, apart from those of `derived`."""

TABLES = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE functions (
    rowid INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    base_id TEXT NOT NULL,  -- the id before a clash was resolved
    origin TEXT NOT NULL,  -- the file whose reading produced the row
    name TEXT NOT NULL,
    lang TEXT NOT NULL,
    domain TEXT NOT NULL,
    kind TEXT NOT NULL,
    symbol TEXT NOT NULL,
    description TEXT NOT NULL,
    signature TEXT NOT NULL,
    path TEXT NOT NULL,
    card TEXT NOT NULL,
    line INTEGER NOT NULL,
    end_line INTEGER NOT NULL,
    usage TEXT NOT NULL,
    native TEXT NOT NULL,
    runner TEXT NOT NULL,
    created TEXT NOT NULL,
    owner TEXT NOT NULL,
    visibility TEXT NOT NULL,
    listed INTEGER NOT NULL,
    is_test_helper INTEGER NOT NULL,
    overrides INTEGER NOT NULL,
    deprecated INTEGER NOT NULL,
    replaced_by TEXT NOT NULL,
    yields_id INTEGER NOT NULL,
    module TEXT NOT NULL,
    package TEXT NOT NULL,
    form TEXT NOT NULL,
    submodule TEXT NOT NULL,
    library TEXT NOT NULL,
    details TEXT NOT NULL  -- JSON: the other fields of a Function that are set
);
CREATE INDEX functions_id ON functions (id);
CREATE INDEX functions_base_id ON functions (base_id);
CREATE INDEX functions_origin ON functions (origin);
CREATE INDEX functions_name ON functions (name);
CREATE INDEX functions_symbol ON functions (symbol);
CREATE INDEX functions_path ON functions (path);
CREATE INDEX functions_listed ON functions (listed) WHERE listed;
CREATE INDEX functions_created ON functions (created) WHERE created != '';

-- Every file that was read or asked about, and its state at the time.
CREATE TABLE stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

-- What each of those files held, so that a new stamp alone does not have it read again.
CREATE TABLE digests (path TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

-- Folders and .gitignore files: where a new file would show.
CREATE TABLE folders (path TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

-- `origin` is read again when the stamp of `path` changes.
CREATE TABLE dependencies (path TEXT, origin TEXT, PRIMARY KEY (path, origin)) WITHOUT ROWID;
CREATE INDEX dependencies_origin ON dependencies (origin);

-- The jobs that the instruction files tell an agent to type, each as JSON.
CREATE TABLE instructed (tool TEXT, job TEXT, PRIMARY KEY (tool, job)) WITHOUT ROWID;

CREATE TABLE problems (origin TEXT, path TEXT, line INTEGER, severity TEXT, message TEXT);
CREATE INDEX problems_origin ON problems (origin);
"""
