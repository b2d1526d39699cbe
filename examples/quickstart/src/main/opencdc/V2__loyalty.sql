ALTER TABLE customers ADD COLUMN loyalty_points integer;
ALTER TABLE customers DROP COLUMN fax;
