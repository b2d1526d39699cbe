CREATE TABLE accounts (id integer PRIMARY KEY, owner varchar(40) NOT NULL, balance decimal(12,2) NOT NULL, note text);
