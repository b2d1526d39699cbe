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
-- Name: hstore; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS hstore WITH SCHEMA public;


--
-- Name: EXTENSION hstore; Type: COMMENT; Schema: -; Owner: 
--

COMMENT ON EXTENSION hstore IS 'data type for storing sets of (key, value) pairs';


--
-- Name: mood; Type: TYPE; Schema: public; Owner: postgres
--

CREATE TYPE public.mood AS ENUM (
    'blue',
    'so, so'
);


ALTER TYPE public.mood OWNER TO postgres;

--
-- Name: score; Type: DOMAIN; Schema: public; Owner: postgres
--

CREATE DOMAIN public.score AS numeric(4,1) DEFAULT 3;


ALTER DOMAIN public.score OWNER TO postgres;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: defaults; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.defaults (
    id integer,
    negative integer DEFAULT '-5'::integer,
    bracketed smallint DEFAULT '-5'::integer,
    quoted bigint DEFAULT '-9223372036854775808'::bigint,
    rounded integer DEFAULT 2.5,
    cast_twice numeric DEFAULT (1.55::numeric(3,1))::numeric(5,2),
    called integer DEFAULT 7,
    scaled numeric(6,2) DEFAULT 0.5,
    free numeric DEFAULT 1.50,
    exponent numeric DEFAULT '1000'::numeric,
    hundreds numeric(5,-2) DEFAULT 1250,
    nan numeric DEFAULT 'NaN'::numeric,
    cash money DEFAULT 3,
    single real DEFAULT 0.1,
    wide double precision DEFAULT '-0.00000015'::numeric,
    endless double precision DEFAULT '-Infinity'::double precision,
    zero double precision DEFAULT (0)::double precision,
    plus integer DEFAULT (+ 7),
    yes boolean DEFAULT true,
    no boolean DEFAULT false,
    nothing character varying(3) DEFAULT NULL::character varying,
    doubled text DEFAULT 'it''s \n'::text,
    escaped text DEFAULT 'a
AAéé\'''::text,
    dollars text DEFAULT 'a''$$b'::text,
    continued text DEFAULT 'onetwo'::text,
    padded character(4) DEFAULT 'ab'::bpchar,
    number_text text DEFAULT 1.50,
    cast_text character varying(9) DEFAULT 'x'::character varying,
    bytes bytea DEFAULT '\x00ff'::bytea,
    plain_bytes bytea DEFAULT '\x6162'::bytea,
    bits bit(3) DEFAULT '101'::"bit",
    hex_bits bit varying DEFAULT '00011111'::"bit",
    day date DEFAULT '2024-02-29'::date,
    forever date DEFAULT 'infinity'::date,
    midnight timestamp without time zone DEFAULT '2024-02-29 00:00:00'::timestamp without time zone,
    moment timestamp(3) without time zone DEFAULT '2024-02-29 13:14:15.12'::timestamp without time zone,
    instant timestamp with time zone DEFAULT '2024-02-29 11:14:15+00'::timestamp with time zone,
    clock time without time zone DEFAULT '09:30:00'::time without time zone,
    span interval DEFAULT '1 year 2 mons -3 days +04:05:06'::interval,
    typed_span interval DEFAULT '01:30:00'::interval,
    uid uuid DEFAULT '00000000-0000-0000-0000-00000000000a'::uuid,
    doc json DEFAULT '{"b":1,  "a":2}'::json,
    binary_doc jsonb DEFAULT '{"a": {}, "c": "é\n\u0001", "bb": [1.50, 100, null]}'::jsonb,
    pairs public.hstore DEFAULT ''::public.hstore,
    feeling public.mood DEFAULT 'blue'::public.mood,
    feelings public.mood[] DEFAULT '{blue,"so, so"}'::public.mood[],
    points public.score,
    no_points public.score DEFAULT NULL::numeric,
    empty integer[] DEFAULT '{}'::integer[],
    words text[] DEFAULT '{"a b","c\"",NULL,"NULL"}'::text[],
    built integer[] DEFAULT ARRAY[1, '-2'::integer, NULL::integer],
    built_empty text[] DEFAULT ARRAY[]::text[],
    x_now timestamp with time zone DEFAULT now(),
    x_today date DEFAULT '2027-01-04'::date,
    x_local timestamp with time zone DEFAULT '2024-01-01 00:00:00+00'::timestamp with time zone,
    x_sum integer DEFAULT (1 + 2),
    x_joined text DEFAULT ('a'::text || 'b'::text),
    x_serial integer NOT NULL,
    x_address inet DEFAULT '10.0.0.1'::inet,
    x_cut text DEFAULT 'abc'::character varying(2),
    x_user text DEFAULT CURRENT_USER,
    x_field interval DEFAULT '1 day'::interval,
    x_rounded timestamp(0) without time zone DEFAULT '2024-01-01 00:00:00.7'::timestamp without time zone,
    x_matrix integer[] DEFAULT '{{1},{2}}'::integer[],
    changed integer DEFAULT 10,
    dropped integer,
    late integer DEFAULT 11,
    widened numeric(5,1) DEFAULT 3,
    to_text text DEFAULT 4,
    narrowed numeric(6,2) DEFAULT 1.255,
    to_enum public.mood,
    unpadded text DEFAULT 'a'::bpchar,
    x_using bigint DEFAULT (2 * 2),
    to_double double precision DEFAULT 0.1,
    to_timestamp timestamp without time zone DEFAULT '2020-01-02'::date
);


ALTER TABLE public.defaults OWNER TO postgres;

--
-- Name: defaults_x_serial_seq; Type: SEQUENCE; Schema: public; Owner: postgres
--

CREATE SEQUENCE public.defaults_x_serial_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE public.defaults_x_serial_seq OWNER TO postgres;

--
-- Name: defaults_x_serial_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: postgres
--

ALTER SEQUENCE public.defaults_x_serial_seq OWNED BY public.defaults.x_serial;


--
-- Name: defaults x_serial; Type: DEFAULT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.defaults ALTER COLUMN x_serial SET DEFAULT nextval('public.defaults_x_serial_seq'::regclass);


--
-- Data for Name: defaults; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.defaults (id, negative, bracketed, quoted, rounded, cast_twice, called, scaled, free, exponent, hundreds, nan, cash, single, wide, endless, zero, plus, yes, no, nothing, doubled, escaped, dollars, continued, padded, number_text, cast_text, bytes, plain_bytes, bits, hex_bits, day, forever, midnight, moment, instant, clock, span, typed_span, uid, doc, binary_doc, pairs, feeling, feelings, points, no_points, empty, words, built, built_empty, x_now, x_today, x_local, x_sum, x_joined, x_serial, x_address, x_cut, x_user, x_field, x_rounded, x_matrix, changed, dropped, late, widened, to_text, narrowed, to_enum, unpadded, x_using, to_double, to_timestamp) FROM stdin;
1	-5	-5	-9223372036854775808	3	1.60	7	0.50	1.50	1000	1300	NaN	$3.00	0.1	-1.5e-07	-Infinity	0	7	t	f	\N	it's \\n	a\nAAéé\\'	a'$$b	onetwo	ab  	1.50	x	\\x00ff	\\x6162	101	00011111	2024-02-29	infinity	2024-02-29 00:00:00	2024-02-29 13:14:15.12	2024-02-29 11:14:15+00	09:30:00	1 year 2 mons -3 days +04:05:06	01:30:00	00000000-0000-0000-0000-00000000000a	{"b":1,  "a":2}	{"a": {}, "c": "é\\n\\u0001", "bb": [1.50, 100, null]}		blue	{blue,"so, so"}	2.5	\N	{}	{"a b","c\\"",NULL,"NULL"}	{1,-2,NULL}	{}	2027-01-04 12:32:12.922062+00	2027-01-04	2024-01-01 00:00:00+00	3	ab	1	10.0.0.1	ab	postgres	1 day	2024-01-01 00:00:01	{{1},{2}}	1	2	\N	3.0	4.00	1.26	so, so	a	500	0.10000000149011612	2020-01-02 00:00:00
2	-5	-5	-9223372036854775808	3	1.60	7	0.50	1.50	1000	1300	NaN	$3.00	0.1	-1.5e-07	-Infinity	0	7	t	f	\N	it's \\n	a\nAAéé\\'	a'$$b	onetwo	ab  	1.50	x	\\x00ff	\\x6162	101	00011111	2024-02-29	infinity	2024-02-29 00:00:00	2024-02-29 13:14:15.12	2024-02-29 11:14:15+00	09:30:00	1 year 2 mons -3 days +04:05:06	01:30:00	00000000-0000-0000-0000-00000000000a	{"b":1,  "a":2}	{"a": {}, "c": "é\\n\\u0001", "bb": [1.50, 100, null]}		blue	{blue,"so, so"}	3.0	\N	{}	{"a b","c\\"",NULL,"NULL"}	{1,-2,NULL}	{}	2027-01-04 12:32:12.952706+00	2027-01-04	2024-01-01 00:00:00+00	3	ab	2	10.0.0.1	ab	postgres	1 day	2024-01-01 00:00:01	{{1},{2}}	10	\N	11	3.0	4	1.26	\N	a	4	0.1	2020-01-02 00:00:00
\.


--
-- Name: defaults_x_serial_seq; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.defaults_x_serial_seq', 2, true);


--
-- PostgreSQL database dump complete
--

\unrestrict key

