/* A comment /* within a comment; CREATE TABLE no (a int); */ ends here */
\set VERBOSITY terse
CREATE EXTENSION IF NOT EXISTS citext; CREATE EXTENSION hstore;
create table MixedCase (ID Int, "Quoted" TEXT, "a""b" int, U&"d\0061t\+000061" int, Größe int, ÄB int, a$b int,
  key text, index int, comment text, type text, exclude int, period int, partition int, engine text, unsigned int,
  first int, after int, "primary" int, "check" int, "constraint" int, value int, time time, timestamp timestamp);
CREATE TABLE a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_allowed (
  éééééééééééééééééééééééééééééééééééééé int PRIMARY KEY, other int NOT NULL UNIQUE);
ALTER TABLE a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_allowed_anyway
  DROP CONSTRAINT a_name_that_is_much_longer_than_the_sixty_three_bytes_that_pkey;
ALTER TABLE a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_
  REPLICA IDENTITY USING INDEX a_name_that_is_much_longer_than_the_sixty_three_bytes_other_key;
CREATE TABLE nothing ();
CREATE UNLOGGED TABLE types (
  a int2, b pg_catalog.int4, c "int8", d float, e float(24), f float(25), g dec(4), h numeric (7 , -2), i char,
  j national character varying(3), k nchar(2), l bpchar, m "char", n name, o bit, p bit varying, q varbit(3),
  r time(2) with time zone, s timetz(0), t timestamptz(9), u timestamp (1) without time zone, v interval(3),
  w interval day to second(2), x interval year, y int array[3], z varchar(5)[][2], aa _int4, ab public.citext,
  ac double precision[], ad char varying(9), ae serial8, af smallserial, ag "timestamp", ah "varchar"(4), ai "bit",
  aj money, ak oid, al tsquery, am regclass, an hstore, ao timestamp with time zone ARRAY, ap "bool", aq "numeric"
);
CREATE TABLE options (
  a int CONSTRAINT a_set NOT NULL CONSTRAINT a_positive CHECK (a IS NOT NULL AND a > 0) NO INHERIT,
  b text COMPRESSION pglz COLLATE pg_catalog."C" NULL DEFAULT 'not null; primary key',
  c int DEFAULT CASE WHEN now() IS NOT NULL THEN 1 ELSE NULL END UNIQUE NULLS NOT DISTINCT WITH (fillfactor = 50),
  d int REFERENCES options (c) MATCH FULL ON DELETE SET NULL ON UPDATE SET DEFAULT DEFERRABLE INITIALLY DEFERRED NOT NULL,
  e bigint GENERATED ALWAYS AS IDENTITY (START WITH 5 INCREMENT BY 2),
  f int GENERATED ALWAYS AS (a * 2) STORED NOT NULL,
  g timestamp DEFAULT (now() AT TIME ZONE 'utc') NOT NULL,
  h int CHECK (h IS NOT NULL),
  i timestamptz DEFAULT '2020-01-01'::timestamp
      with time zone NOT NULL,
  EXCLUDE USING btree (h WITH =),
  CONSTRAINT pk PRIMARY KEY (e, a) INCLUDE (b) USING INDEX TABLESPACE pg_default
) WITH (fillfactor = 70) TABLESPACE pg_default;
CREATE FUNCTION never_called() RETURNS void LANGUAGE plpgsql AS $body$
BEGIN EXECUTE $$ALTER TABLE options ADD z int; $$; DROP TABLE options; END $body$;
CREATE FUNCTION standard(x int) RETURNS int LANGUAGE sql
BEGIN ATOMIC SELECT CASE WHEN x > 0 THEN 1 END; SELECT 2; END;
CREATE TABLE notes (body text);
CREATE RULE twice AS ON DELETE TO notes DO ALSO (NOTIFY a; NOTIFY b);
CREATE FUNCTION stamp() RETURNS trigger AS 'BEGIN RETURN NEW; END' LANGUAGE plpgsql;
CREATE TRIGGER stamped BEFORE INSERT ON notes FOR EACH ROW EXECUTE FUNCTION stamp();
INSERT INTO notes VALUES ('back\'), (E'it\'s; CREATE TABLE no (a int);'), ($$'$$), ('--'), ('/*');
COPY notes (body) FROM stdin;
it's
CREATE TABLE no (a int);
\\.
\.
\copy notes from stdin
an ' odd quote
\.
WITH moved AS (SELECT 'x' AS body) INSERT INTO notes SELECT body FROM moved;
CREATE VIEW a_view AS SELECT * FROM notes;
ALTER TABLE a_view RENAME TO the_view;
ALTER VIEW the_view RENAME COLUMN body TO words;
CREATE MATERIALIZED VIEW stored AS SELECT 1 AS one;
CREATE SEQUENCE counter; ALTER TABLE counter OWNER TO CURRENT_USER;
ALTER TABLE types_ae_seq RENAME TO numbers;
CREATE TEMP TABLE notes (other int);
ALTER TABLE notes ADD more int;
DROP TABLE notes;
SELECT 1 AS one INTO TEMP scratch;
CREATE TEMPORARY TABLE copied ON COMMIT DROP AS SELECT 1;
GRANT SELECT ON TABLE notes TO PUBLIC;
CREATE PUBLICATION some_tables FOR TABLE notes;
ALTER PUBLICATION some_tables
  DROP TABLE notes;
ALTER TABLE notes ADD last int
