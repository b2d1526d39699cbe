CREATE TABLE orders (id bigserial PRIMARY KEY, sum numeric(12, 2) NOT NULL);
