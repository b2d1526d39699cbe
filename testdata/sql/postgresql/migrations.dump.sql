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
-- Name: archive; Type: SCHEMA; Schema: -; Owner: postgres
--

CREATE SCHEMA archive;


ALTER SCHEMA archive OWNER TO postgres;

--
-- Name: sales; Type: SCHEMA; Schema: -; Owner: postgres
--

CREATE SCHEMA sales;


ALTER SCHEMA sales OWNER TO postgres;

--
-- Name: State; Type: TYPE; Schema: public; Owner: postgres
--

CREATE TYPE public."State" AS ENUM (
    'a',
    'bee',
    'c',
    'it''s'
);


ALTER TYPE public."State" OWNER TO postgres;

--
-- Name: guarded; Type: TYPE; Schema: public; Owner: postgres
--

CREATE TYPE public.guarded AS ENUM (
    'g'
);


ALTER TYPE public.guarded OWNER TO postgres;

--
-- Name: later; Type: DOMAIN; Schema: public; Owner: postgres
--

CREATE DOMAIN public.later AS integer NOT NULL;


ALTER DOMAIN public.later OWNER TO postgres;

--
-- Name: loose; Type: DOMAIN; Schema: public; Owner: postgres
--

CREATE DOMAIN public.loose AS integer
	CONSTRAINT loose_check CHECK ((VALUE IS NOT NULL));


ALTER DOMAIN public.loose OWNER TO postgres;

--
-- Name: required; Type: DOMAIN; Schema: public; Owner: postgres
--

CREATE DOMAIN public.required AS character varying(9) NOT NULL
	CONSTRAINT required_check CHECK ((VALUE IS NOT NULL));


ALTER DOMAIN public.required OWNER TO postgres;

--
-- Name: nested; Type: DOMAIN; Schema: public; Owner: postgres
--

CREATE DOMAIN public.nested AS public.required;


ALTER DOMAIN public.nested OWNER TO postgres;

--
-- Name: kind; Type: TYPE; Schema: sales; Owner: postgres
--

CREATE TYPE sales.kind AS ENUM (
    'x'
);


ALTER TYPE sales.kind OWNER TO postgres;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: local_one; Type: TABLE; Schema: archive; Owner: postgres
--

CREATE TABLE archive.local_one (
    id integer
);


ALTER TABLE archive.local_one OWNER TO postgres;

--
-- Name: made_here; Type: TABLE; Schema: archive; Owner: postgres
--

CREATE TABLE archive.made_here (
    id integer NOT NULL
);


ALTER TABLE archive.made_here OWNER TO postgres;

--
-- Name: extended; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.extended (
    id integer
);


ALTER TABLE public.extended OWNER TO postgres;

--
-- Name: first_name; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.first_name (
    id integer NOT NULL,
    b integer
);


ALTER TABLE public.first_name OWNER TO postgres;

--
-- Name: indexed; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.indexed (
    a integer NOT NULL,
    b integer NOT NULL,
    c integer NOT NULL,
    d integer NOT NULL,
    e integer
);


ALTER TABLE public.indexed OWNER TO postgres;

--
-- Name: item; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.item (
    id integer NOT NULL,
    in_public integer,
    g public.guarded
);


ALTER TABLE public.item OWNER TO postgres;

--
-- Name: items; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.items (
    id integer,
    sku text NOT NULL,
    s public."State",
    r public.required,
    n public.nested,
    l public.loose,
    t public.later,
    fresh integer NOT NULL,
    old bigint
);


ALTER TABLE public.items OWNER TO postgres;

--
-- Name: item_id_seq; Type: SEQUENCE; Schema: public; Owner: postgres
--

CREATE SEQUENCE public.item_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE public.item_id_seq OWNER TO postgres;

--
-- Name: item_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: postgres
--

ALTER SEQUENCE public.item_id_seq OWNED BY public.items.id;


--
-- Name: lost_index; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.lost_index (
    a integer NOT NULL,
    b integer NOT NULL
);


ALTER TABLE public.lost_index OWNER TO postgres;

--
-- Name: lost_key; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.lost_key (
    a integer NOT NULL,
    c integer,
    d integer NOT NULL
);

ALTER TABLE ONLY public.lost_key REPLICA IDENTITY NOTHING;


ALTER TABLE public.lost_key OWNER TO postgres;

--
-- Name: second_name; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.second_name (
    id integer NOT NULL
);


ALTER TABLE public.second_name OWNER TO postgres;

--
-- Name: after_commit; Type: TABLE; Schema: sales; Owner: postgres
--

CREATE TABLE sales.after_commit (
    id integer
);


ALTER TABLE sales.after_commit OWNER TO postgres;

--
-- Name: item; Type: TABLE; Schema: sales; Owner: postgres
--

CREATE TABLE sales.item (
    id text,
    k sales.kind,
    s public."State"
);


ALTER TABLE sales.item OWNER TO postgres;

--
-- Name: v; Type: VIEW; Schema: sales; Owner: postgres
--

CREATE VIEW sales.v AS
 SELECT 1 AS "?column?";


ALTER TABLE sales.v OWNER TO postgres;

--
-- Data for Name: local_one; Type: TABLE DATA; Schema: archive; Owner: postgres
--

COPY archive.local_one (id) FROM stdin;
\.


--
-- Data for Name: made_here; Type: TABLE DATA; Schema: archive; Owner: postgres
--

COPY archive.made_here (id) FROM stdin;
\.


--
-- Data for Name: extended; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.extended (id) FROM stdin;
\.


--
-- Data for Name: first_name; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.first_name (id, b) FROM stdin;
\.


--
-- Data for Name: indexed; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.indexed (a, b, c, d, e) FROM stdin;
\.


--
-- Data for Name: item; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.item (id, in_public, g) FROM stdin;
\.


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.items (id, sku, s, r, n, l, t, fresh, old) FROM stdin;
\.


--
-- Data for Name: lost_index; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.lost_index (a, b) FROM stdin;
\.


--
-- Data for Name: lost_key; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.lost_key (a, c, d) FROM stdin;
\.


--
-- Data for Name: second_name; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.second_name (id) FROM stdin;
\.


--
-- Data for Name: after_commit; Type: TABLE DATA; Schema: sales; Owner: postgres
--

COPY sales.after_commit (id) FROM stdin;
\.


--
-- Data for Name: item; Type: TABLE DATA; Schema: sales; Owner: postgres
--

COPY sales.item (id, k, s) FROM stdin;
\.


--
-- Name: item_id_seq; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.item_id_seq', 1, false);


--
-- Name: indexed indexed_c_d_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.indexed
    ADD CONSTRAINT indexed_c_d_key UNIQUE (c, d);

ALTER TABLE ONLY public.indexed REPLICA IDENTITY USING INDEX indexed_c_d_key;


--
-- Name: indexed indexed_pk; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.indexed
    ADD CONSTRAINT indexed_pk PRIMARY KEY (b, a);


--
-- Name: item item_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.item
    ADD CONSTRAINT item_pkey PRIMARY KEY (id);


--
-- Name: items items_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (sku, fresh);


--
-- Name: lost_index lost_index_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.lost_index
    ADD CONSTRAINT lost_index_pkey PRIMARY KEY (a);


--
-- Name: by_e; Type: INDEX; Schema: public; Owner: postgres
--

CREATE INDEX by_e ON public.indexed USING btree (e);


--
-- Name: indexed fk; Type: FK CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.indexed
    ADD CONSTRAINT fk FOREIGN KEY (a) REFERENCES public.item(id);


--
-- Name: first_name; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.first_name ENABLE ROW LEVEL SECURITY;

--
-- Name: indexed; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.indexed ENABLE ROW LEVEL SECURITY;

--
-- Name: item; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.item ENABLE ROW LEVEL SECURITY;

--
-- Name: items; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.items ENABLE ROW LEVEL SECURITY;

--
-- Name: lost_index; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.lost_index ENABLE ROW LEVEL SECURITY;

--
-- Name: lost_key; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.lost_key ENABLE ROW LEVEL SECURITY;

--
-- Name: second_name; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.second_name ENABLE ROW LEVEL SECURITY;

--
-- PostgreSQL database dump complete
--

\unrestrict key

