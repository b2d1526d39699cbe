CREATE TABLE orders (id bigserial PRIMARY KEY);
CREATE TABLE copy AS SELECT * FROM orders;
