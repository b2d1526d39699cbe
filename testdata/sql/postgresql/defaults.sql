-- Row 1 is older than every column, so it shows the backfills. Row 2 shows the last defaults.
-- A column whose name starts with x_ has a value that only the server can work out.
CREATE EXTENSION hstore;
CREATE TYPE mood AS ENUM ('sad', 'so, so');
CREATE DOMAIN score AS numeric(4,1) DEFAULT 2.5;
CREATE TABLE defaults (id int);
INSERT INTO defaults VALUES (1);
ALTER TABLE defaults
  ADD negative int DEFAULT -5, ADD bracketed smallint DEFAULT ((-5)), ADD quoted bigint DEFAULT '-9223372036854775808',
  ADD rounded int DEFAULT 2.5, ADD cast_twice numeric DEFAULT 1.55::numeric(3,1)::numeric(5,2), ADD called int DEFAULT CAST('7' AS int),
  ADD scaled numeric(6,2) DEFAULT .5, ADD free numeric DEFAULT 1.50, ADD exponent numeric DEFAULT 1e3, ADD hundreds numeric(5,-2) DEFAULT 1250,
  ADD nan numeric DEFAULT 'NaN', ADD cash money DEFAULT 3, ADD single real DEFAULT 0.1, ADD wide float8 DEFAULT -1.5e-7,
  ADD endless float8 DEFAULT '-Infinity', ADD zero float8 DEFAULT (0)::double precision, ADD plus int DEFAULT +007,
  ADD yes bool DEFAULT 'yes', ADD no bool DEFAULT FALSE, ADD nothing varchar(3) DEFAULT NULL::character varying,
  ADD doubled text DEFAULT 'it''s \n', ADD escaped text DEFAULT E'a\n\x41\101\u00e9\303\251\\\'', ADD dollars text DEFAULT $q$a'$$b$q$,
  ADD continued text DEFAULT 'one'
    'two', ADD padded char(4) DEFAULT 'ab', ADD number_text text DEFAULT 1.50, ADD cast_text varchar(9) DEFAULT 'x'::character varying,
  ADD bytes bytea DEFAULT '\x00ff', ADD plain_bytes bytea DEFAULT 'ab', ADD bits bit(3) DEFAULT B'101', ADD hex_bits varbit DEFAULT X'1F',
  ADD day date DEFAULT DATE '2024-02-29', ADD forever date DEFAULT 'infinity', ADD midnight timestamp DEFAULT '2024-02-29',
  ADD moment timestamp(3) DEFAULT '2024-02-29 13:14:15.12'::timestamp without time zone, ADD instant timestamptz DEFAULT '2024-02-29 13:14:15+02',
  ADD clock time DEFAULT '09:30', ADD span interval DEFAULT '1 year 2 mons -3 days 04:05:06', ADD typed_span interval DEFAULT INTERVAL '90 minutes',
  ADD uid uuid DEFAULT '00000000-0000-0000-0000-00000000000A', ADD doc json DEFAULT '{"b":1,  "a":2}',
  ADD binary_doc jsonb DEFAULT '{"bb":[1.50,1e2,null],"c":"\u00e9\n\u0001","a":{}}'::jsonb, ADD pairs hstore DEFAULT '',
  ADD feeling mood DEFAULT 'sad'::mood, ADD feelings mood[] DEFAULT '{sad,"so, so"}', ADD points score, ADD no_points score DEFAULT NULL,
  ADD empty int[] DEFAULT '{}', ADD words text[] DEFAULT '{a b , "c\"", NULL, "NULL"}', ADD built int[] DEFAULT ARRAY[1, -2, NULL],
  ADD built_empty text[] DEFAULT ARRAY[]::text[],
  ADD x_now timestamptz DEFAULT now(), ADD x_today date DEFAULT 'today', ADD x_local timestamptz DEFAULT '2024-01-01 00:00:00',
  ADD x_sum int DEFAULT 1 + 2, ADD x_joined text DEFAULT 'a' || 'b', ADD x_serial serial, ADD x_address inet DEFAULT '10.0.0.1/32',
  ADD x_cut text DEFAULT 'abc'::varchar(2), ADD x_user text DEFAULT current_user, ADD x_field interval DEFAULT INTERVAL '1' day,
  ADD x_rounded timestamp(0) DEFAULT '2024-01-01 00:00:00.7', ADD x_matrix int[] DEFAULT '{{1},{2}}',
  ADD changed int DEFAULT 1, ADD dropped int DEFAULT 2, ADD late int, ADD widened int DEFAULT 3, ADD to_text numeric(4,2) DEFAULT 4,
  ADD narrowed numeric(6,3) DEFAULT 1.255, ADD to_enum text DEFAULT 'so, so', ADD unpadded char(3) DEFAULT 'a', ADD x_using int DEFAULT 5,
  ADD to_double real DEFAULT 0.1, ADD to_timestamp date DEFAULT '2020-01-02';
ALTER TABLE defaults ALTER changed SET DEFAULT 10, ALTER dropped DROP DEFAULT, ALTER late SET DEFAULT 11,
  ALTER widened TYPE numeric(5,1), ALTER to_text TYPE text, ALTER narrowed TYPE numeric(6,2), ALTER unpadded TYPE text,
  ALTER to_enum DROP DEFAULT, ALTER to_enum TYPE mood USING to_enum::mood, ALTER to_double TYPE float8, ALTER to_timestamp TYPE timestamp,
  ALTER x_using TYPE bigint USING x_using * 100, ALTER x_using SET DEFAULT 2 * 2;
ALTER TYPE mood RENAME VALUE 'sad' TO 'blue';
ALTER DOMAIN score SET DEFAULT 3;
INSERT INTO defaults VALUES (2);
