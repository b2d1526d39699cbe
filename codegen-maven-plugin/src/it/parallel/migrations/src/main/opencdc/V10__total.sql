ALTER TABLE orders RENAME sum TO total;
ALTER TABLE orders ADD doubled numeric GENERATED ALWAYS AS (total * 2) STORED;
