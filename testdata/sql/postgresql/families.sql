CREATE TABLE readings (id bigint, day date, note text, PRIMARY KEY (id, day)) PARTITION BY RANGE (day);
CREATE TABLE readings_a PARTITION OF readings (note WITH OPTIONS NOT NULL, CHECK (id > 0))
  FOR VALUES FROM ('2020-01-01') TO ('2021-01-01') PARTITION BY HASH (id);
CREATE TABLE readings_a_0 PARTITION OF readings_a FOR VALUES WITH (MODULUS 1, REMAINDER 0);
CREATE TABLE readings_rest PARTITION OF readings DEFAULT;
CREATE TABLE readings_b (note text, day date NOT NULL, id bigint NOT NULL);
ALTER TABLE readings ATTACH PARTITION readings_b FOR VALUES FROM ('2021-01-01') TO ('2022-01-01');
ALTER TABLE readings ADD extra int NOT NULL DEFAULT 0, REPLICA IDENTITY FULL;
ALTER TABLE readings RENAME note TO remark;
ALTER TABLE readings DETACH PARTITION readings_rest;
ALTER TABLE readings ALTER extra TYPE bigint, DROP remark;

CREATE TABLE late (id int, k int) PARTITION BY LIST (k);
CREATE TABLE late_1 PARTITION OF late FOR VALUES IN (1);
ALTER TABLE late ADD PRIMARY KEY (k, id);
CREATE TABLE keyless (id int PRIMARY KEY) PARTITION BY LIST (id);
CREATE TABLE keyless_1 PARTITION OF keyless FOR VALUES IN (1);
ALTER TABLE keyless DROP CONSTRAINT keyless_pkey;
CREATE TABLE dropped (id int) PARTITION BY LIST (id);
CREATE TABLE dropped_1 PARTITION OF dropped FOR VALUES IN (1);
DROP TABLE dropped;

CREATE TABLE mother (id int PRIMARY KEY, shared text, m int, kept int);
CREATE TABLE father (shared text NOT NULL, f int GENERATED ALWAYS AS (1) STORED);
CREATE TABLE child (own int, m int NOT NULL) INHERITS (mother, father);
CREATE TABLE grandchild () INHERITS (child);
ALTER TABLE mother ADD added int, DROP m, DROP shared;
ALTER TABLE ONLY mother DROP kept;
ALTER TABLE ONLY mother ALTER added SET NOT NULL;
ALTER TABLE grandchild NO INHERIT child;
ALTER TABLE mother ADD newest int;

CREATE TABLE model (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, code text NOT NULL UNIQUE, twice int GENERATED ALWAYS AS (id * 2) STORED);
CREATE TABLE bare_copy (before int, LIKE model, after int);
CREATE TABLE full_copy (LIKE model INCLUDING ALL);
CREATE TABLE some_copy (LIKE model INCLUDING ALL EXCLUDING INDEXES);
ALTER TABLE full_copy REPLICA IDENTITY USING INDEX full_copy_code_key;
CREATE TYPE person AS (name text COLLATE "C", age int);
CREATE TABLE people OF person (name WITH OPTIONS PRIMARY KEY);
CREATE TABLE like_person (LIKE person, p person);

CREATE TABLE coded (k int NOT NULL, code text NOT NULL, UNIQUE (code, k)) PARTITION BY LIST (k);
CREATE TABLE coded_1 PARTITION OF coded FOR VALUES IN (1);
CREATE TABLE coded_2 PARTITION OF coded FOR VALUES IN (2);
CREATE UNIQUE INDEX ON coded (k);
ALTER TABLE coded_1 REPLICA IDENTITY USING INDEX coded_1_code_k_key;
ALTER TABLE coded_2 REPLICA IDENTITY USING INDEX coded_2_k_idx;
