-- +goose Up

-- A reminder has a timer for as long as it is pending. Other rows stay for a
-- while, so that the buttons under their messages still work.
CREATE TABLE reminders (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id  INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    title      TEXT NOT NULL,
    due_at     INTEGER NOT NULL,
    state      TEXT NOT NULL CHECK (state IN ('pending', 'rung', 'done', 'removed')),
    version    INTEGER NOT NULL, -- counts changes; a button works only on the version that it was made for
    number     INTEGER,          -- its number in the list that the member saw last
    changed_at INTEGER NOT NULL
) STRICT;
CREATE INDEX reminders_pending ON reminders (member_id, due_at) WHERE state = 'pending';
CREATE INDEX reminders_settled ON reminders (member_id, changed_at) WHERE state != 'pending';
