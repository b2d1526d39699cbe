-- Key changes and TOAST values, so FULL.
CREATE TABLE accounts (
    id      bigint PRIMARY KEY,
    balance numeric(14,2) NOT NULL,
    score   integer DEFAULT 42,
    seen_at timestamptz NOT NULL,
    notes   text
);
ALTER TABLE accounts ALTER COLUMN notes SET STORAGE EXTERNAL;
ALTER TABLE accounts REPLICA IDENTITY FULL;

-- TOAST values, and keys that never change.
CREATE TABLE articles (
    id     integer PRIMARY KEY,
    rating double precision,
    body   text NOT NULL,
    cover  bytea
);
ALTER TABLE articles ALTER COLUMN body SET STORAGE EXTERNAL;
ALTER TABLE articles ALTER COLUMN cover SET STORAGE EXTERNAL;

-- Key changes, and no TOAST values.
CREATE TABLE bookings (
    room      smallint NOT NULL,
    day       date NOT NULL,
    guest     uuid NOT NULL,
    booked_at timestamp NOT NULL,
    PRIMARY KEY (day, room)
);

-- Both, without FULL: a row that changes partitions leaves its TOAST value behind.
CREATE TABLE drafts (
    id       integer PRIMARY KEY,
    revision integer NOT NULL,
    body     text NOT NULL
);
ALTER TABLE drafts ALTER COLUMN body SET STORAGE EXTERNAL;
