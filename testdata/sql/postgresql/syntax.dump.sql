--
-- PostgreSQL database dump
--

\restrict key

-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: citext; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS citext WITH SCHEMA public;


--
-- Name: EXTENSION citext; Type: COMMENT; Schema: -; Owner: 
--

COMMENT ON EXTENSION citext IS 'data type for case-insensitive character strings';


--
-- Name: hstore; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS hstore WITH SCHEMA public;


--
-- Name: EXTENSION hstore; Type: COMMENT; Schema: -; Owner: 
--

COMMENT ON EXTENSION hstore IS 'data type for storing sets of (key, value) pairs';


--
-- Name: never_called(); Type: FUNCTION; Schema: public; Owner: postgres
--

CREATE FUNCTION public.never_called() RETURNS void
    LANGUAGE plpgsql
    AS $_$
BEGIN EXECUTE $$ALTER TABLE options ADD z int; $$; DROP TABLE options; END $_$;


ALTER FUNCTION public.never_called() OWNER TO postgres;

--
-- Name: stamp(); Type: FUNCTION; Schema: public; Owner: postgres
--

CREATE FUNCTION public.stamp() RETURNS trigger
    LANGUAGE plpgsql
    AS $$BEGIN RETURN NEW; END$$;


ALTER FUNCTION public.stamp() OWNER TO postgres;

--
-- Name: standard(integer); Type: FUNCTION; Schema: public; Owner: postgres
--

CREATE FUNCTION public.standard(x integer) RETURNS integer
    LANGUAGE sql
    BEGIN ATOMIC
 SELECT
         CASE
             WHEN (x > 0) THEN 1
             ELSE NULL::integer
         END AS "case";
 SELECT 2;
END;


ALTER FUNCTION public.standard(x integer) OWNER TO postgres;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_ (
    "ééééééééééééééééééééééééééééééé" integer NOT NULL,
    other integer NOT NULL
);


ALTER TABLE public.a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_ OWNER TO postgres;

--
-- Name: counter; Type: SEQUENCE; Schema: public; Owner: postgres
--

CREATE SEQUENCE public.counter
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE public.counter OWNER TO postgres;

--
-- Name: mixedcase; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.mixedcase (
    id integer,
    "Quoted" text,
    "a""b" integer,
    data integer,
    "größe" integer,
    "Äb" integer,
    "a$b" integer,
    key text,
    index integer,
    comment text,
    type text,
    exclude integer,
    period integer,
    partition integer,
    engine text,
    unsigned integer,
    first integer,
    after integer,
    "primary" integer,
    "check" integer,
    "constraint" integer,
    value integer,
    "time" time without time zone,
    "timestamp" timestamp without time zone
);


ALTER TABLE public.mixedcase OWNER TO postgres;

--
-- Name: notes; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.notes (
    body text,
    last integer
);


ALTER TABLE public.notes OWNER TO postgres;

--
-- Name: nothing; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.nothing (
);


ALTER TABLE public.nothing OWNER TO postgres;

--
-- Name: types; Type: TABLE; Schema: public; Owner: postgres
--

CREATE UNLOGGED TABLE public.types (
    a smallint,
    b integer,
    c bigint,
    d double precision,
    e real,
    f double precision,
    g numeric(4,0),
    h numeric(7,-2),
    i character(1),
    j character varying(3),
    k character(2),
    l bpchar,
    m "char",
    n name,
    o bit(1),
    p bit varying,
    q bit varying(3),
    r time(2) with time zone,
    s time(0) with time zone,
    t timestamp(6) with time zone,
    u timestamp(1) without time zone,
    v interval(3),
    w interval day to second(2),
    x interval year,
    y integer[],
    z character varying(5)[],
    aa integer[],
    ab public.citext,
    ac double precision[],
    ad character varying(9),
    ae bigint NOT NULL,
    af smallint NOT NULL,
    ag timestamp without time zone,
    ah character varying(4),
    ai "bit",
    aj money,
    ak oid,
    al tsquery,
    am regclass,
    an public.hstore,
    ao timestamp with time zone[],
    ap boolean,
    aq numeric
);


ALTER TABLE public.types OWNER TO postgres;

--
-- Name: numbers; Type: SEQUENCE; Schema: public; Owner: postgres
--

CREATE UNLOGGED SEQUENCE public.numbers
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE public.numbers OWNER TO postgres;

--
-- Name: numbers; Type: SEQUENCE OWNED BY; Schema: public; Owner: postgres
--

ALTER SEQUENCE public.numbers OWNED BY public.types.ae;


--
-- Name: options; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.options (
    a integer NOT NULL,
    b text DEFAULT 'not null; primary key'::text COLLATE pg_catalog."C",
    c integer DEFAULT 
CASE
    WHEN (now() IS NOT NULL) THEN 1
    ELSE NULL::integer
END,
    d integer NOT NULL,
    e bigint NOT NULL,
    f integer GENERATED ALWAYS AS ((a * 2)) STORED NOT NULL,
    g timestamp without time zone DEFAULT (now() AT TIME ZONE 'utc'::text) NOT NULL,
    h integer,
    i timestamp with time zone DEFAULT '2020-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    CONSTRAINT a_positive CHECK (((a IS NOT NULL) AND (a > 0))) NO INHERIT,
    CONSTRAINT options_h_check CHECK ((h IS NOT NULL))
)
WITH (fillfactor='70');
ALTER TABLE ONLY public.options ALTER COLUMN b SET COMPRESSION pglz;


ALTER TABLE public.options OWNER TO postgres;

--
-- Name: options_e_seq; Type: SEQUENCE; Schema: public; Owner: postgres
--

ALTER TABLE public.options ALTER COLUMN e ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.options_e_seq
    START WITH 5
    INCREMENT BY 2
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: stored; Type: MATERIALIZED VIEW; Schema: public; Owner: postgres
--

CREATE MATERIALIZED VIEW public.stored AS
 SELECT 1 AS one
  WITH NO DATA;


ALTER TABLE public.stored OWNER TO postgres;

--
-- Name: the_view; Type: VIEW; Schema: public; Owner: postgres
--

CREATE VIEW public.the_view AS
 SELECT notes.body AS words
   FROM public.notes;


ALTER TABLE public.the_view OWNER TO postgres;

--
-- Name: types_af_seq; Type: SEQUENCE; Schema: public; Owner: postgres
--

CREATE UNLOGGED SEQUENCE public.types_af_seq
    AS smallint
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE public.types_af_seq OWNER TO postgres;

--
-- Name: types_af_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: postgres
--

ALTER SEQUENCE public.types_af_seq OWNED BY public.types.af;


--
-- Name: types ae; Type: DEFAULT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.types ALTER COLUMN ae SET DEFAULT nextval('public.numbers'::regclass);


--
-- Name: types af; Type: DEFAULT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.types ALTER COLUMN af SET DEFAULT nextval('public.types_af_seq'::regclass);


--
-- Data for Name: a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_ ("ééééééééééééééééééééééééééééééé", other) FROM stdin;
\.


--
-- Data for Name: mixedcase; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.mixedcase (id, "Quoted", "a""b", data, "größe", "Äb", "a$b", key, index, comment, type, exclude, period, partition, engine, unsigned, first, after, "primary", "check", "constraint", value, "time", "timestamp") FROM stdin;
\.


--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.notes (body, last) FROM stdin;
back\\	\N
it's; CREATE TABLE no (a int);	\N
'	\N
--	\N
/*	\N
it's	\N
CREATE TABLE no (a int);	\N
\\.	\N
an ' odd quote	\N
x	\N
\.


--
-- Data for Name: nothing; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.nothing  FROM stdin;
\.


--
-- Data for Name: options; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.options (a, b, c, d, e, g, h, i) FROM stdin;
\.


--
-- Data for Name: types; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.types (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac, ad, ae, af, ag, ah, ai, aj, ak, al, am, an, ao, ap, aq) FROM stdin;
\.


--
-- Name: counter; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.counter', 1, false);


--
-- Name: numbers; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.numbers', 1, false);


--
-- Name: options_e_seq; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.options_e_seq', 5, false);


--
-- Name: types_af_seq; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.types_af_seq', 1, false);


--
-- Name: a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_ a_name_that_is_much_longer_than_the_sixty_three_bytes_other_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_
    ADD CONSTRAINT a_name_that_is_much_longer_than_the_sixty_three_bytes_other_key UNIQUE (other);

ALTER TABLE ONLY public.a_name_that_is_much_longer_than_the_sixty_three_bytes_that_are_ REPLICA IDENTITY USING INDEX a_name_that_is_much_longer_than_the_sixty_three_bytes_other_key;


--
-- Name: options options_c_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.options
    ADD CONSTRAINT options_c_key UNIQUE NULLS NOT DISTINCT (c) WITH (fillfactor='50');


--
-- Name: options options_h_excl; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.options
    ADD CONSTRAINT options_h_excl EXCLUDE USING btree (h WITH =);


--
-- Name: options pk; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.options
    ADD CONSTRAINT pk PRIMARY KEY (e, a) INCLUDE (b);


--
-- Name: notes twice; Type: RULE; Schema: public; Owner: postgres
--

CREATE RULE twice AS
    ON DELETE TO public.notes DO (
 NOTIFY a;

 NOTIFY b;
);


--
-- Name: notes stamped; Type: TRIGGER; Schema: public; Owner: postgres
--

CREATE TRIGGER stamped BEFORE INSERT ON public.notes FOR EACH ROW EXECUTE FUNCTION public.stamp();


--
-- Name: options options_d_fkey; Type: FK CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.options
    ADD CONSTRAINT options_d_fkey FOREIGN KEY (d) REFERENCES public.options(c) MATCH FULL ON UPDATE SET DEFAULT ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;


--
-- Name: some_tables; Type: PUBLICATION; Schema: -; Owner: postgres
--

CREATE PUBLICATION some_tables WITH (publish = 'insert, update, delete, truncate');


ALTER PUBLICATION some_tables OWNER TO postgres;

--
-- Name: TABLE notes; Type: ACL; Schema: public; Owner: postgres
--

GRANT SELECT ON TABLE public.notes TO PUBLIC;


--
-- Name: stored; Type: MATERIALIZED VIEW DATA; Schema: public; Owner: postgres
--

REFRESH MATERIALIZED VIEW public.stored;


--
-- PostgreSQL database dump complete
--

\unrestrict key

