-- +goose Up

-- An entry is its JSON body. The other columns repeat what is searched on.
CREATE TABLE entries (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    start_at  INTEGER NOT NULL,
    last_at   INTEGER NOT NULL,           -- when its last occurrence is over
    long      INTEGER NOT NULL,           -- it repeats, or takes more than a day
    kind      TEXT NOT NULL,
    words     TEXT NOT NULL,
    uid       TEXT,                       -- its key in the calendar that it came from
    parent    INTEGER,                    -- the series that it was taken out of
    origin    TEXT,                       -- the message that made it
    rung_at   INTEGER NOT NULL DEFAULT 0, -- the time of the last alert that rang
    body      TEXT NOT NULL
) STRICT;
CREATE INDEX entries_short ON entries (member_id, start_at) WHERE NOT long;
CREATE INDEX entries_long ON entries (member_id, last_at) WHERE long;
CREATE UNIQUE INDEX entries_by_uid ON entries (member_id, uid) WHERE uid IS NOT NULL;
CREATE INDEX entries_by_parent ON entries (parent) WHERE parent IS NOT NULL;
CREATE INDEX entries_by_origin ON entries (origin) WHERE origin IS NOT NULL;

-- What one receipt reports, and its Undo takes back.
CREATE TABLE changes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    made_at   INTEGER NOT NULL,
    others    TEXT, -- JSON: the other times that may have been meant
    prefs     TEXT  -- JSON: the person's defaults, if it replaced them
) STRICT;
CREATE INDEX changes_by_time ON changes (made_at);

CREATE TABLE entry_history (
    change_id INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    entry_id  INTEGER NOT NULL,
    before    TEXT, -- NULL if the change made the entry
    PRIMARY KEY (change_id, entry_id)
) STRICT, WITHOUT ROWID;

-- An alert that has rung, for as long as its buttons work.
CREATE TABLE rings (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    entry_id  INTEGER NOT NULL,
    occurs_at INTEGER NOT NULL,
    rang_at   INTEGER NOT NULL,
    repeats   INTEGER NOT NULL, -- how often it has rung again for want of an answer
    answered  INTEGER NOT NULL
) STRICT;
CREATE INDEX rings_by_member ON rings (member_id, rang_at);

CREATE TABLE schedule_questions (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    asked_at  INTEGER NOT NULL,
    body      TEXT NOT NULL
) STRICT;

CREATE TABLE schedule_prefs (
    member_id INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
    body      TEXT NOT NULL
) STRICT;

-- Published calendars that a member follows.
CREATE TABLE calendars (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    url       TEXT NOT NULL,
    name      TEXT NOT NULL,
    at_home   INTEGER NOT NULL,           -- the admin gave an address on the home network
    digests   TEXT NOT NULL,              -- JSON: each event's key and digest at the last reading
    due_at    INTEGER,                    -- NULL once it is no longer followed
    failures  INTEGER NOT NULL DEFAULT 0, -- readings in a row that failed
    UNIQUE (member_id, url)
) STRICT;
