SET NAMES utf8mb4;
CREATE TABLE numbers (
    id integer PRIMARY KEY, tiny tinyint, regular integer, positive integer unsigned, big bigint, huge bigint unsigned,
    price decimal(10,2), wide decimal(38,18), single float, twice double
);
CREATE TABLE times (
    id integer PRIMARY KEY, day date, span time(6), millis datetime(3), micros datetime(6), instant timestamp(6) NULL
);
CREATE TABLE texts (
    id integer PRIMARY KEY, words text, bounded varchar(12), octets varbinary(8), size enum('small', 'large'),
    document json
) CHARACTER SET utf8mb4;
