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

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: computed; Type: TABLE; Schema: public; Owner: p
--

CREATE TABLE public.computed (
    kept text GENERATED ALWAYS AS ((m)::text) STORED,
    m integer
);


ALTER TABLE public.computed OWNER TO p;

--
-- Name: covered; Type: TABLE; Schema: public; Owner: p
--

CREATE TABLE public.covered (
    id integer NOT NULL,
    other integer
);


ALTER TABLE public.covered OWNER TO p;

--
-- Name: parted; Type: TABLE; Schema: public; Owner: p
--

CREATE TABLE public.parted (
    id integer NOT NULL
)
PARTITION BY HASH (id);


ALTER TABLE public.parted OWNER TO p;

--
-- Name: part; Type: TABLE; Schema: public; Owner: p
--

CREATE TABLE public.part (
    id integer NOT NULL
);


ALTER TABLE public.part OWNER TO p;

--
-- Name: part; Type: TABLE ATTACH; Schema: public; Owner: p
--

ALTER TABLE ONLY public.parted ATTACH PARTITION public.part FOR VALUES WITH (modulus 1, remainder 0);


--
-- Data for Name: computed; Type: TABLE DATA; Schema: public; Owner: p
--

COPY public.computed (m) FROM stdin;
\.


--
-- Data for Name: covered; Type: TABLE DATA; Schema: public; Owner: p
--

COPY public.covered (id, other) FROM stdin;
\.


--
-- Data for Name: part; Type: TABLE DATA; Schema: public; Owner: p
--

COPY public.part (id) FROM stdin;
\.


--
-- PostgreSQL database dump complete
--

\unrestrict key

