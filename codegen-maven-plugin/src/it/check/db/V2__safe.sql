ALTER TABLE orders ADD placed_on date;
