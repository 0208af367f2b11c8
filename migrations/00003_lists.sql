-- +goose Up

-- Removed lists and items stay for as long as an Undo button may bring them back.
CREATE TABLE lists (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    key        TEXT NOT NULL, -- the same for all the names of one list
    name       TEXT NOT NULL,
    owner_id   INTEGER REFERENCES members ON DELETE CASCADE, -- NULL for the household's
    used_at    INTEGER NOT NULL,
    removed_at INTEGER
) STRICT;
CREATE UNIQUE INDEX lists_by_key ON lists (key, coalesce(owner_id, 0)) WHERE removed_at IS NULL;

CREATE TABLE list_items (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    list_id    INTEGER NOT NULL REFERENCES lists ON DELETE CASCADE,
    text       TEXT NOT NULL,
    added_by   INTEGER NOT NULL,
    state      TEXT NOT NULL CHECK (state IN ('open', 'ticked', 'removed')),
    changed_by INTEGER NOT NULL,
    changed_at INTEGER NOT NULL
) STRICT;
CREATE INDEX list_items_by_list ON list_items (list_id, state);

-- What one receipt's Undo puts back.
CREATE TABLE list_changes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    list_id   INTEGER NOT NULL REFERENCES lists ON DELETE CASCADE,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    made_at   INTEGER NOT NULL,
    before    TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX list_changes_by_list ON list_changes (list_id, made_at);
