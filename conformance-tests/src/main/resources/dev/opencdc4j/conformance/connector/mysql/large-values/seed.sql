INSERT INTO documents VALUES (1, 'seeded', repeat('one ', 750), unhex(repeat('00ff10', 900))), (2, 'short', 'two', NULL), (3, 'emptied', repeat('three ', 500), NULL);
