-- What goes with a dropped column.
CREATE TABLE covered (id int, extra int, other int, PRIMARY KEY (id) INCLUDE (extra));
ALTER TABLE covered DROP extra;
CREATE TABLE parted (id int, extra int, PRIMARY KEY (id) INCLUDE (extra)) PARTITION BY HASH (id);
CREATE TABLE part PARTITION OF parted FOR VALUES WITH (MODULUS 1, REMAINDER 0);
ALTER TABLE parted DROP extra;
CREATE TABLE computed (
    twice int GENERATED ALWAYS AS (n * 2) STORED, n int, text text, kept text GENERATED ALWAYS AS (m::text) STORED, m int);
ALTER TABLE computed RENAME n TO amount;
ALTER TABLE computed DROP amount CASCADE, DROP text CASCADE;
