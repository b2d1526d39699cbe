CREATE TABLE tickets (lvl tinyint(1) NOT NULL, notes text, token text);
CREATE TABLE audit_log (id int);
