CREATE TABLE documents (id integer PRIMARY KEY, title varchar(40) NOT NULL, body mediumtext, scan mediumblob);
