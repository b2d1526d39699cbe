CREATE TABLE accounts (id integer PRIMARY KEY, owner varchar(40) NOT NULL, balance decimal(12,2) NOT NULL, note text);
CREATE TABLE stock (sku varchar(12) PRIMARY KEY, quantity integer NOT NULL, shelf varchar(8));
