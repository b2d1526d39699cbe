INSERT INTO with_uuid VALUES (1, '123e4567-e89b-12d3-a456-426614174000'), (2, '123e4567-e89b-12d3-a456-426614174001');
DELETE FROM with_uuid WHERE id = 1;
INSERT INTO with_defaults SELECT n, '2020-01-01' FROM generate_series(0, 1) n;
DELETE FROM with_defaults;
INSERT INTO with_shapes
SELECT n, '(3,4),(1,2)', '{1,2,3}', '[(1,2),(3,4)]', '((1,2),(3,4),(5,7))', '((1,2),(3,4),(0,0))'
FROM generate_series(0, 2) n;
DELETE FROM with_shapes WHERE id < 2;
INSERT INTO with_tags VALUES (1, '{a,b}');
INSERT INTO by_code VALUES (1, 10, 'a'), (2, 20, 'b');
UPDATE by_code SET id = 3 WHERE id = 1;
INSERT INTO visits VALUES ('a', 1);
