-- No such column.

ALTER TABLE orders RENAME COLUMN sum TO total;
