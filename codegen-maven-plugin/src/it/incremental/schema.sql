CREATE TABLE orders (id bigserial PRIMARY KEY, total numeric);
CREATE TABLE carts (id bigserial PRIMARY KEY);
