CREATE TABLE visits (page varchar(40) NOT NULL, seconds integer);
