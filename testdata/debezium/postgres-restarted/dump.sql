--
-- PostgreSQL database dump
--

\restrict JhkWwK4nREPCHuhPkZGrycmdtssE6onkqGogY2C5od6Ssv6dOVkKd5D7YlII7zq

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
-- Name: visits_1; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.visits ATTACH PARTITION public.visits_1 FOR VALUES IN (1);


--
-- Name: visits_2; Type: TABLE ATTACH; Schema: public; Owner: -
--

ALTER TABLE ONLY public.visits ATTACH PARTITION public.visits_2 FOR VALUES IN (2);


--
-- PostgreSQL database dump complete
--

\unrestrict JhkWwK4nREPCHuhPkZGrycmdtssE6onkqGogY2C5od6Ssv6dOVkKd5D7YlII7zq

