# A comment; CREATE TABLE no (a int);
--a comment without a space
/* no /* nesting */
CREATE TABLE MixedCase (ID Int, `a``b` int, 2fa int, 1e int, $cost int, größe int, comment text, date date, type text,
  engine text, period int, vector int, first int, after int, `key` int, `primary` int, end int, begin int, source int);
CREATE TABLE mixedcase (other int);
CREATE TABLE types (
  a INT1, b INT2 UNSIGNED, c MIDDLEINT, d INT8 SIGNED, e INT(4) ZEROFILL, f BOOL, g TINYINT(1) UNSIGNED, h FIXED(4),
  i DEC UNSIGNED, j FLOAT(24), k FLOAT(25), l FLOAT(7,2) UNSIGNED, m DOUBLE PRECISION(9,3), n REAL, o CHAR, p NCHAR(2),
  q NATIONAL CHARACTER VARYING(3), r NVARCHAR(4), s VARCHAR(5) BINARY, t CHAR(6) CHARACTER SET binary, u TEXT CHARSET binary,
  v CHAR(7) BYTE, w TEXT(10), x TEXT(20000), y BLOB(300), z LONG VARBINARY, aa LONG, ab BINARY, ac BIT, ad YEAR(4),
  ae ENUM('a ', "b", 'it''s', 'c\'d'), af SET('x', 'y') CHARACTER SET latin1 COLLATE latin1_bin, ag DATETIME(0), ah TIME(3),
  ai TIMESTAMP, aj JSON, ak INET6, al UUID, am MULTIPOLYGON, an SERIAL, ao VARCHAR(3) COLLATE binary, ap VARCHAR(9) COMPRESSED
);
CREATE TABLE raw (a VARCHAR(3), b TEXT, c CHAR(2) CHARACTER SET ascii) DEFAULT CHARSET=binary;
CREATE TABLE options (
  a INT UNSIGNED AUTO_INCREMENT UNIQUE KEY COMMENT 'not null, primary key',
  b VARCHAR(40) NULL DEFAULT 'x' COLLATE utf8mb4_bin,
  c TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
  d INT AS (e + 1) VIRTUAL, e INT DEFAULT 0 INVISIBLE CHECK (e IS NOT NULL),
  f INT REFERENCES options (e) ON DELETE SET NULL, g TEXT, h POINT NOT NULL,
  CONSTRAINT PRIMARY KEY USING BTREE (b(10) DESC, c) COMMENT 'key',
  KEY (e), INDEX named (f), UNIQUE INDEX (c), FULLTEXT (g), SPATIAL KEY (h), CONSTRAINT positive CHECK (e >= 0)
) ENGINE = InnoDB, AUTO_INCREMENT 5 COMMENT 'as; select';
CREATE TABLE short_key (id INT KEY, u INT NOT NULL UNIQUE);
CREATE TABLE only_unique (u INT NOT NULL UNIQUE);
CREATE TABLE parts (id INT NOT NULL /*!50705 , only_mysql INT */ /*!50100 , both_have INT */ /*M!100100 , only_mariadb INT */)
/*!50100 PARTITION BY RANGE (id) (PARTITION p0 VALUES LESS THAN (5) COMMENT = 'p', PARTITION p1 VALUES LESS THAN (9), PARTITION p2 VALUES LESS THAN (20)) */;
ALTER TABLE parts ADD PARTITION (PARTITION p3 VALUES LESS THAN (30));
ALTER TABLE parts DROP PARTITION p0, p1;
ALTER TABLE parts ADD added INT PARTITION BY HASH (id) PARTITIONS 2;
ALTER TABLE parts REMOVE PARTITIONING;
CREATE TABLE notes (body TEXT);
INSERT INTO notes VALUES ('it\'s; CREATE TABLE no (a int);'), ("\""), ('\\'), (0x41), (_binary 'a'), ('#'), (1--1);
DELIMITER $$
CREATE DEFINER = CURRENT_USER() PROCEDURE never_called() BEGIN
  DROP TABLE notes;
  CREATE TABLE no (a int);
END$$
CREATE PROCEDURE harmless() BEGIN
  DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END;
  CREATE TEMPORARY TABLE work (a int);
  ALTER TABLE short_key ADD INDEX by_u (u);
  DROP TEMPORARY TABLE work;
END $$
CREATE TRIGGER stamped BEFORE INSERT ON notes FOR EACH ROW BEGIN SET NEW.body = ';'; END$$
CREATE TABLE between_delimiters (a int)$$
DELIMITER ;
CALL harmless();
SET @sql = IF((SELECT count(*) FROM information_schema.statistics WHERE index_name = 'no') = 0, 'CREATE INDEX by_id ON short_key (id)', 'SELECT 1');
PREPARE statement FROM @sql; EXECUTE statement; DEALLOCATE PREPARE statement;
CREATE ALGORITHM = MERGE DEFINER = CURRENT_USER SQL SECURITY INVOKER VIEW a_view AS SELECT * FROM notes;
RENAME TABLE a_view TO the_view;
CREATE OR REPLACE TABLE between_delimiters (b int);
SET sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES';
CREATE TABLE "ansi" ("id" int COMMENT 'back\', PRIMARY KEY ("id"));
SET sql_mode = '';
ALTER TABLE notes ADD last int
