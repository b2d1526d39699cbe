INSERT INTO notes VALUES (1, 'one', 'first', 1), (2, 'two', 'second', 2), (3, 'three', 'third', NULL);
