-- Row 1 is older than every column, so it shows the backfills. Row 2 shows the last defaults.
-- A column whose name starts with x_ has a value that only the server can work out.
-- One that starts with z_ has no default, so only row 1 counts.
SET sql_mode = '';
CREATE TABLE defaults (id int);
INSERT INTO defaults VALUES (1);
ALTER TABLE defaults
  ADD negative int DEFAULT -5, ADD quoted bigint unsigned DEFAULT '18446744073709551615', ADD rounded int DEFAULT 2.5,
  ADD bracketed tinyint unsigned DEFAULT (200), ADD yes boolean DEFAULT TRUE, ADD from_bits boolean DEFAULT b'1',
  ADD scaled decimal(6,2) DEFAULT '.5', ADD single float DEFAULT 0.1, ADD digits float(5,1) DEFAULT 1.26, ADD wide double DEFAULT -1.5e-7,
  ADD escapes varchar(20) DEFAULT 'a\n\'\\\%''b', ADD double_quoted varchar(9) DEFAULT "x" 'y', ADD introduced varchar(9) DEFAULT _utf8mb4'é',
  ADD trimmed char(4) DEFAULT 'ab ', ADD number_text varchar(9) DEFAULT 1.50, ADD nothing text DEFAULT NULL,
  ADD padded binary(3) DEFAULT 'a', ADD hex varbinary(4) DEFAULT 0x041, ADD bits bit(4) DEFAULT b'101', ADD number_bits bit(8) DEFAULT 5,
  ADD flag bit DEFAULT false, ADD day date DEFAULT '2024-02-29', ADD midnight datetime DEFAULT '2024-02-29',
  ADD moment datetime(3) DEFAULT TIMESTAMP '2024-02-29 13:14:15.12', ADD length time DEFAULT '-838:59:59', ADD vintage year DEFAULT 1999,
  ADD label enum('Small', 'Big') DEFAULT 'big', ADD labels set('a', 'b', 'c') DEFAULT 'c,A', ADD doc json DEFAULT ('{"a":1}'),
  ADD uid uuid DEFAULT '123e4567-e89b-12d3-a456-426614174000',
  ADD x_now datetime DEFAULT now(), ADD x_local timestamp NULL DEFAULT '2024-01-01 00:00:00', ADD x_zero date DEFAULT '0000-00-00',
  ADD x_sum int DEFAULT (1 + 2), ADD x_year year DEFAULT 24, ADD x_stored int AS (id + 1) STORED,
  ADD z_int int NOT NULL, ADD z_decimal decimal(4,2) NOT NULL, ADD z_double double NOT NULL, ADD z_text text NOT NULL,
  ADD z_binary binary(2) NOT NULL, ADD z_bits bit(3) NOT NULL, ADD z_label enum('first', 'second') NOT NULL, ADD z_labels set('a') NOT NULL,
  ADD z_time time NOT NULL, ADD z_year year NOT NULL, ADD z_flag boolean NOT NULL, ADD z_uid uuid NOT NULL,
  ADD changed int DEFAULT 1, ADD redefined int DEFAULT 2, ADD late int, ADD widened int DEFAULT 3, ADD to_text decimal(4,2) DEFAULT 4;
ALTER TABLE defaults ALTER changed SET DEFAULT 10, MODIFY redefined bigint, ALTER COLUMN late SET DEFAULT 11,
  MODIFY widened decimal(5,1) DEFAULT 7, CHANGE to_text as_text varchar(9);
INSERT INTO defaults (id) VALUES (2);
