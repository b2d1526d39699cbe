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
-- Name: person; Type: TYPE; Schema: public; Owner: postgres
--

CREATE TYPE public.person AS (
	name text COLLATE pg_catalog."C",
	age integer
);


ALTER TYPE public.person OWNER TO postgres;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: bare_copy; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.bare_copy (
    before integer,
    id integer NOT NULL,
    code text NOT NULL,
    twice integer,
    after integer
);


ALTER TABLE public.bare_copy OWNER TO postgres;

--
-- Name: father; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.father (
    shared text NOT NULL,
    f integer GENERATED ALWAYS AS (1) STORED
);


ALTER TABLE public.father OWNER TO postgres;

--
-- Name: mother; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.mother (
    id integer NOT NULL,
    added integer NOT NULL,
    newest integer
);


ALTER TABLE public.mother OWNER TO postgres;

--
-- Name: child; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.child (
    m integer NOT NULL,
    kept integer,
    own integer
)
INHERITS (public.mother, public.father);


ALTER TABLE public.child OWNER TO postgres;

--
-- Name: coded; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.coded (
    k integer NOT NULL,
    code text NOT NULL
)
PARTITION BY LIST (k);


ALTER TABLE public.coded OWNER TO postgres;

--
-- Name: coded_1; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.coded_1 (
    k integer NOT NULL,
    code text NOT NULL
);


ALTER TABLE public.coded_1 OWNER TO postgres;

--
-- Name: coded_2; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.coded_2 (
    k integer NOT NULL,
    code text NOT NULL
);


ALTER TABLE public.coded_2 OWNER TO postgres;

--
-- Name: full_copy; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.full_copy (
    id integer NOT NULL,
    code text NOT NULL,
    twice integer GENERATED ALWAYS AS ((id * 2)) STORED
);


ALTER TABLE public.full_copy OWNER TO postgres;

--
-- Name: full_copy_id_seq; Type: SEQUENCE; Schema: public; Owner: postgres
--

ALTER TABLE public.full_copy ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.full_copy_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 2147483647
    CACHE 1
);


--
-- Name: grandchild; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.grandchild (
    id integer NOT NULL,
    shared text NOT NULL,
    m integer NOT NULL,
    kept integer,
    f integer GENERATED ALWAYS AS (1) STORED,
    own integer,
    added integer
);


ALTER TABLE public.grandchild OWNER TO postgres;

--
-- Name: keyless; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.keyless (
    id integer NOT NULL
)
PARTITION BY LIST (id);


ALTER TABLE public.keyless OWNER TO postgres;

--
-- Name: keyless_1; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.keyless_1 (
    id integer NOT NULL
);


ALTER TABLE public.keyless_1 OWNER TO postgres;

--
-- Name: late; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.late (
    id integer NOT NULL,
    k integer NOT NULL
)
PARTITION BY LIST (k);


ALTER TABLE public.late OWNER TO postgres;

--
-- Name: late_1; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.late_1 (
    id integer NOT NULL,
    k integer NOT NULL
);


ALTER TABLE public.late_1 OWNER TO postgres;

--
-- Name: like_person; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.like_person (
    name text COLLATE pg_catalog."C",
    age integer,
    p public.person
);


ALTER TABLE public.like_person OWNER TO postgres;

--
-- Name: model; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.model (
    id integer NOT NULL,
    code text NOT NULL,
    twice integer GENERATED ALWAYS AS ((id * 2)) STORED
);


ALTER TABLE public.model OWNER TO postgres;

--
-- Name: model_id_seq; Type: SEQUENCE; Schema: public; Owner: postgres
--

ALTER TABLE public.model ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.model_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: people; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.people OF public.person (
    name NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE public.people OWNER TO postgres;

--
-- Name: readings; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.readings (
    id bigint NOT NULL,
    day date NOT NULL,
    extra bigint DEFAULT 0 NOT NULL
)
PARTITION BY RANGE (day);

ALTER TABLE ONLY public.readings REPLICA IDENTITY FULL;


ALTER TABLE public.readings OWNER TO postgres;

--
-- Name: readings_a; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.readings_a (
    id bigint NOT NULL,
    day date NOT NULL,
    extra bigint DEFAULT 0 NOT NULL,
    CONSTRAINT readings_a_id_check CHECK ((id > 0))
)
PARTITION BY HASH (id);


ALTER TABLE public.readings_a OWNER TO postgres;

--
-- Name: readings_a_0; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.readings_a_0 (
    id bigint NOT NULL,
    day date NOT NULL,
    extra bigint DEFAULT 0 NOT NULL,
    CONSTRAINT readings_a_id_check CHECK ((id > 0))
);


ALTER TABLE public.readings_a_0 OWNER TO postgres;

--
-- Name: readings_b; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.readings_b (
    day date NOT NULL,
    id bigint NOT NULL,
    extra bigint DEFAULT 0 NOT NULL
);


ALTER TABLE public.readings_b OWNER TO postgres;

--
-- Name: readings_rest; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.readings_rest (
    id bigint NOT NULL,
    day date NOT NULL,
    remark text,
    extra integer DEFAULT 0 NOT NULL
);


ALTER TABLE public.readings_rest OWNER TO postgres;

--
-- Name: some_copy; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.some_copy (
    id integer NOT NULL,
    code text NOT NULL,
    twice integer GENERATED ALWAYS AS ((id * 2)) STORED
);


ALTER TABLE public.some_copy OWNER TO postgres;

--
-- Name: some_copy_id_seq; Type: SEQUENCE; Schema: public; Owner: postgres
--

ALTER TABLE public.some_copy ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.some_copy_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 2147483647
    CACHE 1
);


--
-- Name: coded_1; Type: TABLE ATTACH; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.coded ATTACH PARTITION public.coded_1 FOR VALUES IN (1);


--
-- Name: coded_2; Type: TABLE ATTACH; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.coded ATTACH PARTITION public.coded_2 FOR VALUES IN (2);


--
-- Name: keyless_1; Type: TABLE ATTACH; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.keyless ATTACH PARTITION public.keyless_1 FOR VALUES IN (1);


--
-- Name: late_1; Type: TABLE ATTACH; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.late ATTACH PARTITION public.late_1 FOR VALUES IN (1);


--
-- Name: readings_a; Type: TABLE ATTACH; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings ATTACH PARTITION public.readings_a FOR VALUES FROM ('2020-01-01') TO ('2021-01-01');


--
-- Name: readings_a_0; Type: TABLE ATTACH; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings_a ATTACH PARTITION public.readings_a_0 FOR VALUES WITH (modulus 1, remainder 0);


--
-- Name: readings_b; Type: TABLE ATTACH; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings ATTACH PARTITION public.readings_b FOR VALUES FROM ('2021-01-01') TO ('2022-01-01');


--
-- Data for Name: bare_copy; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.bare_copy (before, id, code, twice, after) FROM stdin;
\.


--
-- Data for Name: child; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.child (id, shared, m, kept, own, added, newest) FROM stdin;
\.


--
-- Data for Name: coded_1; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.coded_1 (k, code) FROM stdin;
\.


--
-- Data for Name: coded_2; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.coded_2 (k, code) FROM stdin;
\.


--
-- Data for Name: father; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.father (shared) FROM stdin;
\.


--
-- Data for Name: full_copy; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.full_copy (id, code) FROM stdin;
\.


--
-- Data for Name: grandchild; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.grandchild (id, shared, m, kept, own, added) FROM stdin;
\.


--
-- Data for Name: keyless_1; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.keyless_1 (id) FROM stdin;
\.


--
-- Data for Name: late_1; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.late_1 (id, k) FROM stdin;
\.


--
-- Data for Name: like_person; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.like_person (name, age, p) FROM stdin;
\.


--
-- Data for Name: model; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.model (id, code) FROM stdin;
\.


--
-- Data for Name: mother; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.mother (id, added, newest) FROM stdin;
\.


--
-- Data for Name: people; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.people (name, age) FROM stdin;
\.


--
-- Data for Name: readings_a_0; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.readings_a_0 (id, day, extra) FROM stdin;
\.


--
-- Data for Name: readings_b; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.readings_b (day, id, extra) FROM stdin;
\.


--
-- Data for Name: readings_rest; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.readings_rest (id, day, remark, extra) FROM stdin;
\.


--
-- Data for Name: some_copy; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.some_copy (id, code) FROM stdin;
\.


--
-- Name: full_copy_id_seq; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.full_copy_id_seq', 1, false);


--
-- Name: model_id_seq; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.model_id_seq', 1, false);


--
-- Name: some_copy_id_seq; Type: SEQUENCE SET; Schema: public; Owner: postgres
--

SELECT pg_catalog.setval('public.some_copy_id_seq', 1, false);


--
-- Name: coded coded_code_k_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.coded
    ADD CONSTRAINT coded_code_k_key UNIQUE (code, k);


--
-- Name: coded_1 coded_1_code_k_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.coded_1
    ADD CONSTRAINT coded_1_code_k_key UNIQUE (code, k);

ALTER TABLE ONLY public.coded_1 REPLICA IDENTITY USING INDEX coded_1_code_k_key;


--
-- Name: coded_2 coded_2_code_k_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.coded_2
    ADD CONSTRAINT coded_2_code_k_key UNIQUE (code, k);


--
-- Name: full_copy full_copy_code_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.full_copy
    ADD CONSTRAINT full_copy_code_key UNIQUE (code);

ALTER TABLE ONLY public.full_copy REPLICA IDENTITY USING INDEX full_copy_code_key;


--
-- Name: full_copy full_copy_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.full_copy
    ADD CONSTRAINT full_copy_pkey PRIMARY KEY (id);


--
-- Name: late late_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.late
    ADD CONSTRAINT late_pkey PRIMARY KEY (k, id);


--
-- Name: late_1 late_1_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.late_1
    ADD CONSTRAINT late_1_pkey PRIMARY KEY (k, id);


--
-- Name: model model_code_key; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.model
    ADD CONSTRAINT model_code_key UNIQUE (code);


--
-- Name: model model_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.model
    ADD CONSTRAINT model_pkey PRIMARY KEY (id);


--
-- Name: mother mother_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.mother
    ADD CONSTRAINT mother_pkey PRIMARY KEY (id);


--
-- Name: people people_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (name);


--
-- Name: readings readings_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings
    ADD CONSTRAINT readings_pkey PRIMARY KEY (id, day);


--
-- Name: readings_a readings_a_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings_a
    ADD CONSTRAINT readings_a_pkey PRIMARY KEY (id, day);


--
-- Name: readings_a_0 readings_a_0_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings_a_0
    ADD CONSTRAINT readings_a_0_pkey PRIMARY KEY (id, day);


--
-- Name: readings_b readings_b_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings_b
    ADD CONSTRAINT readings_b_pkey PRIMARY KEY (id, day);


--
-- Name: readings_rest readings_rest_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.readings_rest
    ADD CONSTRAINT readings_rest_pkey PRIMARY KEY (id, day);


--
-- Name: coded_k_idx; Type: INDEX; Schema: public; Owner: postgres
--

CREATE UNIQUE INDEX coded_k_idx ON ONLY public.coded USING btree (k);


--
-- Name: coded_1_k_idx; Type: INDEX; Schema: public; Owner: postgres
--

CREATE UNIQUE INDEX coded_1_k_idx ON public.coded_1 USING btree (k);


--
-- Name: coded_2_k_idx; Type: INDEX; Schema: public; Owner: postgres
--

CREATE UNIQUE INDEX coded_2_k_idx ON public.coded_2 USING btree (k);

ALTER TABLE ONLY public.coded_2 REPLICA IDENTITY USING INDEX coded_2_k_idx;


--
-- Name: coded_1_code_k_key; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.coded_code_k_key ATTACH PARTITION public.coded_1_code_k_key;


--
-- Name: coded_1_k_idx; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.coded_k_idx ATTACH PARTITION public.coded_1_k_idx;


--
-- Name: coded_2_code_k_key; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.coded_code_k_key ATTACH PARTITION public.coded_2_code_k_key;


--
-- Name: coded_2_k_idx; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.coded_k_idx ATTACH PARTITION public.coded_2_k_idx;


--
-- Name: late_1_pkey; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.late_pkey ATTACH PARTITION public.late_1_pkey;


--
-- Name: readings_a_0_pkey; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.readings_a_pkey ATTACH PARTITION public.readings_a_0_pkey;


--
-- Name: readings_a_pkey; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.readings_pkey ATTACH PARTITION public.readings_a_pkey;


--
-- Name: readings_b_pkey; Type: INDEX ATTACH; Schema: public; Owner: postgres
--

ALTER INDEX public.readings_pkey ATTACH PARTITION public.readings_b_pkey;


--
-- PostgreSQL database dump complete
--

\unrestrict key

