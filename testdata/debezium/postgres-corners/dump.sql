--
-- PostgreSQL database dump
--

\restrict JMMQ48NKX6xnbmfuTTG7rKsdm87e3lvysQb96XhsLYXPHKKIEo7mQ9rJMoLtcc9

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
-- Name: tag; Type: DOMAIN; Schema: public; Owner: -
--

CREATE DOMAIN public.tag AS text;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: by_code; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.by_code (
    id integer NOT NULL,
    code integer NOT NULL,
    note text
);


--
-- Name: motto; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.motto (
    words text
);


--
-- Name: visits; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.visits (
    page text,
    region integer
)
PARTITION BY LIST (region);


--
-- Name: visits_1; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.visits_1 (
    page text,
    region integer
);


--
-- Name: visits_2; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.visits_2 (
    page text,
    region integer
);


--
-- Name: with_defaults; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.with_defaults (
    id integer NOT NULL,
    due timestamp without time zone DEFAULT ('2001-01-01 00:00:00'::timestamp without time zone + '1 day'::interval) NOT NULL
);


--
-- Name: with_shapes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.with_shapes (
    id integer NOT NULL,
    b box NOT NULL,
    l line NOT NULL,
    s lseg NOT NULL,
    p path NOT NULL,
    g polygon NOT NULL
);


--
-- Name: with_tags; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.with_tags (
    id integer NOT NULL,
    tags public.tag[]
);


--
-- Name: with_uuid; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.with_uuid (
    id integer NOT NULL,
    owner uuid NOT NULL
);


--
-- Name: visits_1; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.visits ATTACH PARTITION public.visits_1 FOR VALUES IN (1);


--
-- Name: visits_2; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.visits ATTACH PARTITION public.visits_2 FOR VALUES IN (2);


--
-- Name: by_code by_code_code_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.by_code
    ADD CONSTRAINT by_code_code_key UNIQUE (code);

ALTER TABLE ONLY public.by_code REPLICA IDENTITY USING INDEX by_code_code_key;


--
-- Name: by_code by_code_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.by_code
    ADD CONSTRAINT by_code_pkey PRIMARY KEY (id);


--
-- Name: with_defaults with_defaults_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.with_defaults
    ADD CONSTRAINT with_defaults_pkey PRIMARY KEY (id);


--
-- Name: with_shapes with_shapes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.with_shapes
    ADD CONSTRAINT with_shapes_pkey PRIMARY KEY (id);


--
-- Name: with_tags with_tags_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.with_tags
    ADD CONSTRAINT with_tags_pkey PRIMARY KEY (id);


--
-- Name: with_uuid with_uuid_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.with_uuid
    ADD CONSTRAINT with_uuid_pkey PRIMARY KEY (id);


--
-- PostgreSQL database dump complete
--

\unrestrict JMMQ48NKX6xnbmfuTTG7rKsdm87e3lvysQb96XhsLYXPHKKIEo7mQ9rJMoLtcc9

