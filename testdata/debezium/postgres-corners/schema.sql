CREATE DOMAIN tag AS text;
CREATE TABLE with_uuid (id integer PRIMARY KEY, owner uuid NOT NULL);
CREATE TABLE with_defaults (
    id integer PRIMARY KEY,
    due timestamp NOT NULL DEFAULT '2001-01-01'::timestamp + interval '1 day'
);
CREATE TABLE with_shapes (
    id integer PRIMARY KEY, b box NOT NULL, l line NOT NULL, s lseg NOT NULL, p path NOT NULL, g polygon NOT NULL
);
CREATE TABLE with_tags (id integer PRIMARY KEY, tags tag[]);
CREATE TABLE by_code (id integer PRIMARY KEY, code integer NOT NULL UNIQUE, note text);
ALTER TABLE by_code REPLICA IDENTITY USING INDEX by_code_code_key;
CREATE TABLE visits (page text, region integer) PARTITION BY LIST (region);
CREATE TABLE visits_1 PARTITION OF visits FOR VALUES IN (1);
CREATE TABLE visits_2 PARTITION OF visits FOR VALUES IN (2);
CREATE TABLE motto (words text);
