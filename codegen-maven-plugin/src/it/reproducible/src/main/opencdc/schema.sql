CREATE TYPE size AS ENUM ('mini', 'groß', '大');
CREATE TABLE "INVOICE_ITEMS" (
    id      bigserial PRIMARY KEY,
    "TITLE" size,
    price   numeric(8, 2) DEFAULT 1234.5,
    since   timestamptz DEFAULT '2024-02-29 23:30:00+00'
);
CREATE TABLE "注文" ("größe" int);
COMMENT ON TABLE "注文" IS 'İstanbul';
