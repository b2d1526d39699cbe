-- The same values once more, through the log: as new rows, and as the old rows of deletes.
INSERT INTO numbers SELECT id + 100, tiny, regular, positive, big, huge, price, wide, single, twice FROM numbers WHERE id < 100;
INSERT INTO numbers SELECT id + 200, tiny, regular, positive, big, huge, price, wide, single, twice FROM numbers WHERE id < 100;
INSERT INTO times SELECT id + 100, day, span, millis, micros, instant FROM times WHERE id < 100;
INSERT INTO times SELECT id + 200, day, span, millis, micros, instant FROM times WHERE id < 100;
INSERT INTO texts SELECT id + 100, words, bounded, octets, size, document FROM texts WHERE id < 100;
INSERT INTO texts SELECT id + 200, words, bounded, octets, size, document FROM texts WHERE id < 100;
DELETE FROM numbers WHERE id > 200;
DELETE FROM times WHERE id > 200;
DELETE FROM texts WHERE id > 200;
