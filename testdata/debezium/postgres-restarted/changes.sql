INSERT INTO visits VALUES ('a', 1);
TRUNCATE visits_2;
INSERT INTO visits VALUES ('c', 2);
-- The connector is stopped and started here, and takes a second snapshot.
INSERT INTO visits VALUES ('a', 1);
