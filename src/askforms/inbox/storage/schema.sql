-- Format 1. Times are Unix seconds. tests/inbox/format-1.sqlite must always open.

-- "url": the address that links use. "port": the port that was last listened on.
CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;

-- One for each link that `invite` has printed and `revoke` has not ended.
CREATE TABLE tokens (
  digest TEXT PRIMARY KEY,  -- SHA-256, in hex
  name TEXT NOT NULL,
  created_at REAL NOT NULL
) WITHOUT ROWID;

-- What is large has a table of its own, so that a list reads few pages.
CREATE TABLE asks (
  number INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of the waiting list
  id TEXT NOT NULL UNIQUE,                   -- chosen by the job, and part of the ask's link
  job TEXT NOT NULL,                         -- SHA-256 of the job's own secret, in hex
  title TEXT NOT NULL,
  agent TEXT,
  program TEXT NOT NULL,                     -- the script or notebook
  host TEXT NOT NULL,
  recipients TEXT,                           -- JSON: the names of `to=`, or NULL for everybody
  audience TEXT,                             -- JSON: the same names as they are compared
  senders TEXT NOT NULL,                     -- JSON: those who have tried to answer or decline
  asked_at REAL NOT NULL,
  deadline REAL,
  away_since REAL,                           -- NULL while the job is connected
  status TEXT NOT NULL,                      -- open, answered, declined, timed-out, closed, cleared
  presumed INTEGER NOT NULL,                 -- 1 if the inbox ended it, so the job may still
                                             -- differ, or while it waits, if the job seems dead
  answered_by TEXT,
  answered_in TEXT,                          -- inbox, job, auto
  ended_at REAL,
  end_number INTEGER UNIQUE                  -- the order of the history, or NULL while it waits
);

-- What a page starts from, as JSON. Kept while the ask waits.
CREATE TABLE snapshots (
  ask INTEGER PRIMARY KEY REFERENCES asks ON DELETE CASCADE,
  snapshot TEXT NOT NULL
);

-- The latest change to each path of a draft since its snapshot, in the order of their rowids.
CREATE TABLE changes (
  ask INTEGER NOT NULL REFERENCES asks ON DELETE CASCADE,
  held INTEGER NOT NULL,     -- 1: from a page, and not yet with the job. 0: as the job reported it.
  path TEXT NOT NULL,        -- JSON
  rest TEXT NOT NULL,        -- JSON: the other keys of the change, such as its value
  at INTEGER NOT NULL,       -- the page's clock
  page INTEGER NOT NULL,
  version INTEGER NOT NULL,  -- of the job's draft once it had this change, or 0 while it is held
  UNIQUE (ask, held, path)
);

CREATE TABLE receipts (
  ask INTEGER PRIMARY KEY REFERENCES asks ON DELETE CASCADE,
  html TEXT NOT NULL
);

-- The rowid is an ask's end_number. words.py has already split and folded the text.
CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = 'ascii', columnsize = 0);
