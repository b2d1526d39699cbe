CREATE TYPE state AS ENUM ('b', 'it''s');
ALTER TYPE state ADD VALUE 'a' BEFORE 'b';
ALTER TYPE state ADD VALUE IF NOT EXISTS 'a';
ALTER TYPE state ADD VALUE 'c' AFTER 'b';
CREATE DOMAIN required AS varchar(9) NOT NULL CHECK (VALUE IS NOT NULL);
CREATE DOMAIN nested required;
CREATE DOMAIN loose AS int CHECK (VALUE IS NOT NULL);
CREATE DOMAIN later AS int;
CREATE TYPE doomed AS ENUM ();
CREATE TABLE item (id serial PRIMARY KEY, code text, s state, r required, n nested, l loose, t later, d doomed[], old int);
ALTER DOMAIN later SET NOT NULL;
ALTER TYPE state RENAME VALUE 'b' TO 'bee';
ALTER TYPE state RENAME TO "State";
DROP TYPE doomed CASCADE;
ALTER TABLE item RENAME TO items;
ALTER TABLE items ADD PRIMARY KEY (code, fresh), ADD fresh int, DROP CONSTRAINT item_pkey, DROP old, ADD old text;
ALTER TABLE IF EXISTS ONLY public.items ADD COLUMN IF NOT EXISTS code int, DROP COLUMN IF EXISTS never CASCADE;
ALTER TABLE IF EXISTS never ADD a int;
ALTER TABLE items * ALTER id DROP DEFAULT, ALTER id DROP NOT NULL, ALTER COLUMN old SET DATA TYPE bigint USING length(old);
ALTER TABLE items RENAME code TO sku;
CREATE TABLE item (id int PRIMARY KEY);
CREATE TABLE IF NOT EXISTS item (other text);

CREATE TABLE first_name (id int PRIMARY KEY);
ALTER TABLE first_name RENAME TO second_name;
CREATE TABLE first_name (id int PRIMARY KEY, b int);
ALTER TABLE first_name DROP CONSTRAINT first_name_pkey1;
ALTER INDEX first_name_pkey RENAME TO renamed_key;
ALTER TABLE second_name RENAME CONSTRAINT renamed_key TO last_key;
ALTER TABLE second_name DROP CONSTRAINT last_key;

CREATE TABLE indexed (a int, b int NOT NULL, c int NOT NULL, d int NOT NULL, UNIQUE (c, d));
CREATE UNIQUE INDEX CONCURRENTLY IF NOT EXISTS by_b_a ON indexed USING btree (b, a);
ALTER TABLE indexed ADD CONSTRAINT indexed_pk PRIMARY KEY USING INDEX by_b_a, REPLICA IDENTITY USING INDEX indexed_c_d_key;
CREATE TABLE lost_index (a int PRIMARY KEY, b int NOT NULL);
CREATE UNIQUE INDEX ON lost_index (b DESC);
ALTER TABLE lost_index REPLICA IDENTITY USING INDEX lost_index_b_idx;
DROP INDEX lost_index_b_idx;
CREATE TABLE lost_key (a int, b int, c int GENERATED ALWAYS AS (1) STORED, d int GENERATED ALWAYS AS IDENTITY, PRIMARY KEY (a, b));
ALTER TABLE lost_key DROP b, ALTER c DROP EXPRESSION, ALTER d DROP IDENTITY, REPLICA IDENTITY NOTHING;

CREATE SCHEMA sales CREATE TABLE item (id text) CREATE VIEW v AS SELECT 1 CREATE TABLE other (id int);
CREATE SCHEMA "Old";
SET search_path TO sales, public;
CREATE TYPE kind AS ENUM ('x');
ALTER TABLE item ADD k kind, ADD s "State";
ALTER TABLE indexed ADD e int;
CREATE TABLE made_here (id int PRIMARY KEY);
ALTER TABLE made_here SET SCHEMA "Old";
BEGIN;
SET LOCAL search_path = 'Old';
CREATE TABLE local_one (id int);
COMMIT;
CREATE TABLE after_commit (id int);
RESET search_path;
ALTER SCHEMA "Old" RENAME TO archive;
ALTER TABLE archive.made_here DROP CONSTRAINT made_here_pkey;
ALTER TABLE item ADD in_public int;
CREATE SCHEMA gone; CREATE TABLE gone.item (id int); DROP SCHEMA gone CASCADE;
DROP TABLE IF EXISTS never, sales.other;

DO $$ BEGIN CREATE TYPE guarded AS ENUM ('g'); EXCEPTION WHEN duplicate_object THEN null; END $$;
DO $$ BEGIN
  IF NOT EXISTS (SELECT 1 FROM pg_type WHERE typname = 'guarded') THEN CREATE TYPE guarded AS ENUM ('g'); END IF;
  IF NOT EXISTS (SELECT 1 FROM pg_constraint WHERE conname = 'fk') THEN
    ALTER TABLE indexed ADD CONSTRAINT fk FOREIGN KEY (a) REFERENCES item (id);
    CREATE INDEX by_e ON indexed (e);
  END IF;
  BEGIN ALTER TABLE indexed ADD COLUMN e int; EXCEPTION WHEN duplicate_column THEN RAISE NOTICE 'alter table failed'; END;
END $$;
DO LANGUAGE plpgsql $$ DECLARE t text; BEGIN
  FOR t IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', t);
    EXECUTE 'ALTER TABLE ' || quote_ident(t) || ' OWNER TO ' || current_user;
  END LOOP;
END $$;
ALTER TABLE item ADD g guarded;

CREATE EXTENSION ltree;
CREATE TABLE extended (id int, path ltree, paths ltree[]);
DROP EXTENSION ltree CASCADE;
