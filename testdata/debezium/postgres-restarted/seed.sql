INSERT INTO visits VALUES ('a', 1), ('a', 1), ('a', 2), ('b', 2);
INSERT INTO motto VALUES ('once');
