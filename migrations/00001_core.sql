-- +goose Up

CREATE TABLE members (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    telegram_id INTEGER UNIQUE,           -- NULL for an admin who has only used the terminal
    name        TEXT NOT NULL DEFAULT '',
    role        TEXT NOT NULL CHECK (role IN ('admin', 'adult', 'child')),
    lang        TEXT NOT NULL DEFAULT '', -- chosen with /lang
    zone        TEXT NOT NULL DEFAULT '', -- an IANA name, if they chose one
    app_lang    TEXT NOT NULL DEFAULT ''  -- what their Telegram app reports
) STRICT;

CREATE TABLE pairing_codes (
    hash       BLOB PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE strangers (
    telegram_id INTEGER PRIMARY KEY,
    seen_at     INTEGER NOT NULL
) STRICT;
CREATE INDEX strangers_by_time ON strangers (seen_at);

-- Updates from Telegram. An update id can come round again after an idle week,
-- so the content's hash is part of the key. The payload goes once it is handled.
CREATE TABLE inbox (
    id          INTEGER PRIMARY KEY,
    bot_id      INTEGER NOT NULL,
    update_id   INTEGER NOT NULL,
    hash        BLOB NOT NULL,
    payload     BLOB,
    received_at INTEGER NOT NULL,
    UNIQUE (bot_id, update_id, hash)
) STRICT;
CREATE INDEX inbox_unhandled ON inbox (id) WHERE payload IS NOT NULL;

-- How polling last went, for `jipsa doctor` and for noticing an outage.
CREATE TABLE poll_health (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    polled_at INTEGER, -- the last success
    trouble   TEXT     -- JSON sentence, NULL while polling works
) STRICT;

-- Messages to people. The body goes once it is sent or dropped.
CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id    INTEGER NOT NULL,
    thread     TEXT NOT NULL,
    body       TEXT,
    key        TEXT UNIQUE,
    about      TEXT,
    undo       TEXT NOT NULL,            -- the data of its Undo button, if any
    buttons    INTEGER NOT NULL,         -- it has some
    passing    INTEGER NOT NULL,         -- it doesn't change the subject
    state      TEXT NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'sent', 'dropped')),
    parts_sent INTEGER NOT NULL DEFAULT 0,
    remote     TEXT NOT NULL DEFAULT '', -- the front end's name for the sent message
    not_before INTEGER,
    created_at INTEGER NOT NULL,
    settled_at INTEGER
) STRICT;
CREATE INDEX outbox_pending ON outbox (chat_id, id) WHERE state = 'pending';
CREATE INDEX outbox_by_chat ON outbox (chat_id, thread, id);
CREATE INDEX outbox_about ON outbox (chat_id, remote) WHERE about IS NOT NULL;

CREATE TABLE timers (
    kind      TEXT NOT NULL,
    ref       INTEGER NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    due_at    INTEGER NOT NULL,
    fire_at   INTEGER NOT NULL, -- later than due_at while a failed firing waits to be retried
    PRIMARY KEY (kind, ref)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_time ON timers (fire_at);

-- A turn is a queue entry while it is open and a piece of history afterwards.
CREATE TABLE turns (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id    INTEGER NOT NULL,
    thread     TEXT NOT NULL,
    member_id  INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    sent_at    INTEGER NOT NULL,
    prompt     TEXT NOT NULL,
    outside    INTEGER NOT NULL,           -- it holds text that is not the member's own
    quick      INTEGER NOT NULL,           -- the quick lane took it
    task       INTEGER NOT NULL,           -- a timer began it
    unread     TEXT NOT NULL,              -- its text, until the quick lane has had a second look
    message    TEXT NOT NULL,              -- the front end's name for the message, by which an edit finds it
    state      TEXT NOT NULL CHECK (state IN ('queued', 'parked', 'acting', 'done', 'failed', 'stopped')),
    work       TEXT NOT NULL,              -- JSON: steps, results and the answer
    panics     INTEGER NOT NULL DEFAULT 0,
    forgotten  INTEGER NOT NULL DEFAULT 0, -- left out of the model's history by /new or by trimming
    place      INTEGER,                    -- its order in the history, given when it ends
    ended_at   INTEGER
) STRICT;
CREATE INDEX turns_open ON turns (id) WHERE ended_at IS NULL;
CREATE INDEX turns_by_message ON turns (chat_id, message) WHERE message != '';
CREATE INDEX turns_history ON turns (chat_id, thread, place) WHERE NOT forgotten;

CREATE TABLE approvals (
    nonce      TEXT PRIMARY KEY,
    turn_id    INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    member_id  INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    chat_id    INTEGER NOT NULL, -- where it was asked
    thread     TEXT NOT NULL,
    outbox_id  INTEGER NOT NULL,
    shown      TEXT NOT NULL,    -- JSON: the question and its subject
    timeout_ms INTEGER NOT NULL,
    verdict    TEXT CHECK (verdict IN ('approved', 'denied', 'expired', 'cancelled')),
    decided_at INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX approvals_waiting ON approvals (member_id) WHERE verdict IS NULL;
CREATE INDEX approvals_by_turn ON approvals (turn_id);

CREATE TABLE audit (
    id          INTEGER PRIMARY KEY,
    at          INTEGER NOT NULL,
    member_id   INTEGER NOT NULL,
    chat_id     INTEGER NOT NULL,
    caller      TEXT NOT NULL, -- model, quick or task
    tool        TEXT NOT NULL,
    target      TEXT NOT NULL, -- a path or program names, never contents
    decision    TEXT NOT NULL,
    outcome     TEXT NOT NULL,
    duration_ms INTEGER NOT NULL
) STRICT;
