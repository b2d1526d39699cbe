CREATE TABLE accounts (id integer PRIMARY KEY, owner varchar(40) NOT NULL, balance decimal(12,2) NOT NULL, note text);
CREATE TABLE stock (sku varchar(12) PRIMARY KEY, quantity integer NOT NULL, shelf varchar(8));
-- The key lists its columns in another order than the table.
CREATE TABLE order_lines (line_no smallint, order_id bigint, sku varchar(12) NOT NULL, PRIMARY KEY (order_id, line_no));
