-- The session is in UTC. Berlin's clocks skipped 02:30 on 31 March and showed it twice on 27 October.
INSERT INTO moments VALUES (2, '2024-07-15 12:00:00', '2024-03-31 02:30:00'), (3, '2024-03-31 01:30:00', NULL);
INSERT INTO moments VALUES (4, '2024-10-27 00:30:00', NULL);
INSERT INTO moments VALUES (5, '2024-10-27 01:30:00', NULL);

-- Labels that look like their numbers, and the empty value that an unknown label becomes.
INSERT INTO labels VALUES (2, '2', '1', 1901, 0), (3, 'big', '', 0, x'8000000000000000'), (4, 'none', '1,4,2', 2155, 1);

-- From NULL and to NULL, in one batch whose rows change different columns.
INSERT INTO notes VALUES (1, NULL, 'one', 1), (2, 'two', NULL, 2), (3, 'three', 'three', NULL);
UPDATE notes SET Title = IF(Id = 1, 'first', Title), body = IF(Id = 2, 'second', body), stars = IF(Id = 3, 5, NULL);
UPDATE notes SET Id = Id + 10 WHERE Id > 1;

-- Equal rows without a key.
INSERT INTO visits VALUES ('/a', 1), ('/a', 1), ('/a', 1), ('/b', NULL);
UPDATE visits SET n = 2 WHERE path = '/a' LIMIT 2;
UPDATE visits SET n = 7 WHERE path = '/b';
DELETE FROM visits WHERE path = '/' LIMIT 1;

-- The log has a BINARY without its padding.
INSERT INTO tokens VALUES (x'FF000000', 'café', 'café €'), (x'00000000', NULL, NULL);
UPDATE tokens SET owner = 'new' WHERE token = x'0A000000';

INSERT INTO spans VALUES (1, '00:00:00', '00:00:00.05', '23:59:59.000001'), (2, '100:00:00', '25:00:00.5', '99:00:00.25');
INSERT INTO spans VALUES (3, '-01:00:00', '-00:00:00.05', '-100:00:00.000001');

INSERT INTO gone_a VALUES (1);
INSERT INTO gone_b VALUES (1);
DROP TABLE gone_a, gone_b;
CREATE TABLE gone_a (id INT PRIMARY KEY);
CREATE TABLE gone_b (id INT PRIMARY KEY);
INSERT INTO gone_b VALUES (2);
CREATE INDEX by_stars ON notes (stars);
RENAME TABLE gone_a TO kept_a;
