CREATE TYPE order_status AS ENUM ('new', 'paid', 'in transit');

CREATE TABLE orders (
    id        bigserial PRIMARY KEY,
    status    order_status NOT NULL DEFAULT 'new',
    total     numeric(12, 2) NOT NULL,
    placed_at timestamptz NOT NULL,
    tags      text[],
    terms     text
);

COMMENT ON TABLE orders IS 'What a customer bought in one go.';
COMMENT ON COLUMN orders.total IS 'With tax.';
