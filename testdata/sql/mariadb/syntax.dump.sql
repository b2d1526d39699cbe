/*M!999999\- enable the sandbox mode */ 
-- MariaDB dump 10.19  Distrib 10.11.19-MariaDB, for debian-linux-gnu (aarch64)
--
-- Host: localhost    Database: scratch
-- ------------------------------------------------------
-- Server version	10.11.19-MariaDB-0+deb12u1

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8mb4 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;

--
-- Current Database: `scratch`
--

CREATE DATABASE /*!32312 IF NOT EXISTS*/ `scratch` /*!40100 DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci */;

USE `scratch`;

--
-- Table structure for table `MixedCase`
--

DROP TABLE IF EXISTS `MixedCase`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `MixedCase` (
  `ID` int(11) DEFAULT NULL,
  `a``b` int(11) DEFAULT NULL,
  `2fa` int(11) DEFAULT NULL,
  `1e` int(11) DEFAULT NULL,
  `$cost` int(11) DEFAULT NULL,
  `größe` int(11) DEFAULT NULL,
  `comment` text DEFAULT NULL,
  `date` date DEFAULT NULL,
  `type` text DEFAULT NULL,
  `engine` text DEFAULT NULL,
  `period` int(11) DEFAULT NULL,
  `vector` int(11) DEFAULT NULL,
  `first` int(11) DEFAULT NULL,
  `after` int(11) DEFAULT NULL,
  `key` int(11) DEFAULT NULL,
  `primary` int(11) DEFAULT NULL,
  `end` int(11) DEFAULT NULL,
  `begin` int(11) DEFAULT NULL,
  `source` int(11) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `MixedCase`
--

LOCK TABLES `MixedCase` WRITE;
/*!40000 ALTER TABLE `MixedCase` DISABLE KEYS */;
/*!40000 ALTER TABLE `MixedCase` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `ansi`
--

DROP TABLE IF EXISTS `ansi`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `ansi` (
  `id` int(11) NOT NULL COMMENT 'back\\',
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `ansi`
--

LOCK TABLES `ansi` WRITE;
/*!40000 ALTER TABLE `ansi` DISABLE KEYS */;
/*!40000 ALTER TABLE `ansi` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `between_delimiters`
--

DROP TABLE IF EXISTS `between_delimiters`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `between_delimiters` (
  `b` int(11) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `between_delimiters`
--

LOCK TABLES `between_delimiters` WRITE;
/*!40000 ALTER TABLE `between_delimiters` DISABLE KEYS */;
/*!40000 ALTER TABLE `between_delimiters` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `mixedcase`
--

DROP TABLE IF EXISTS `mixedcase`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mixedcase` (
  `other` int(11) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `mixedcase`
--

LOCK TABLES `mixedcase` WRITE;
/*!40000 ALTER TABLE `mixedcase` DISABLE KEYS */;
/*!40000 ALTER TABLE `mixedcase` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `notes`
--

DROP TABLE IF EXISTS `notes`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `notes` (
  `body` text DEFAULT NULL,
  `last` int(11) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `notes`
--

LOCK TABLES `notes` WRITE;
/*!40000 ALTER TABLE `notes` DISABLE KEYS */;
INSERT INTO `notes` VALUES
('it\'s; CREATE TABLE no (a int);',NULL),
('\"',NULL),
('\\',NULL),
('A',NULL),
('a',NULL),
('#',NULL),
('2',NULL);
/*!40000 ALTER TABLE `notes` ENABLE KEYS */;
UNLOCK TABLES;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION' */ ;
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`localhost`*/ /*!50003 TRIGGER stamped BEFORE INSERT ON notes FOR EACH ROW BEGIN SET NEW.body = ';'; END 
*/;;
DELIMITER ;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;

--
-- Table structure for table `only_unique`
--

DROP TABLE IF EXISTS `only_unique`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `only_unique` (
  `u` int(11) NOT NULL,
  UNIQUE KEY `u` (`u`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `only_unique`
--

LOCK TABLES `only_unique` WRITE;
/*!40000 ALTER TABLE `only_unique` DISABLE KEYS */;
/*!40000 ALTER TABLE `only_unique` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `options`
--

DROP TABLE IF EXISTS `options`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `options` (
  `a` int(10) unsigned NOT NULL AUTO_INCREMENT COMMENT 'not null, primary key',
  `b` varchar(40) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT 'x',
  `c` timestamp(3) NOT NULL DEFAULT current_timestamp(3) ON UPDATE current_timestamp(3),
  `d` int(11) GENERATED ALWAYS AS (`e` + 1) VIRTUAL,
  `e` int(11) INVISIBLE DEFAULT 0 CHECK (`e` is not null),
  `f` int(11) DEFAULT NULL,
  `g` text DEFAULT NULL,
  `h` point NOT NULL,
  PRIMARY KEY (`b`(10) DESC,`c`) USING BTREE COMMENT 'key',
  UNIQUE KEY `a` (`a`),
  UNIQUE KEY `c` (`c`),
  KEY `e` (`e`),
  KEY `named` (`f`),
  SPATIAL KEY `h` (`h`),
  FULLTEXT KEY `g` (`g`),
  CONSTRAINT `options_ibfk_1` FOREIGN KEY (`f`) REFERENCES `options` (`e`) ON DELETE SET NULL,
  CONSTRAINT `positive` CHECK (`e` >= 0)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci COMMENT='as; select';
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `options`
--

LOCK TABLES `options` WRITE;
/*!40000 ALTER TABLE `options` DISABLE KEYS */;
/*!40000 ALTER TABLE `options` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `parts`
--

DROP TABLE IF EXISTS `parts`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `parts` (
  `id` int(11) NOT NULL,
  `both_have` int(11) DEFAULT NULL,
  `only_mariadb` int(11) DEFAULT NULL,
  `added` int(11) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `parts`
--

LOCK TABLES `parts` WRITE;
/*!40000 ALTER TABLE `parts` DISABLE KEYS */;
/*!40000 ALTER TABLE `parts` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `raw`
--

DROP TABLE IF EXISTS `raw`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `raw` (
  `a` varbinary(3) DEFAULT NULL,
  `b` blob DEFAULT NULL,
  `c` char(2) CHARACTER SET ascii COLLATE ascii_general_ci DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=binary;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `raw`
--

LOCK TABLES `raw` WRITE;
/*!40000 ALTER TABLE `raw` DISABLE KEYS */;
/*!40000 ALTER TABLE `raw` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `short_key`
--

DROP TABLE IF EXISTS `short_key`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `short_key` (
  `id` int(11) NOT NULL,
  `u` int(11) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `u` (`u`),
  KEY `by_u` (`u`),
  KEY `by_id` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `short_key`
--

LOCK TABLES `short_key` WRITE;
/*!40000 ALTER TABLE `short_key` DISABLE KEYS */;
/*!40000 ALTER TABLE `short_key` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Temporary table structure for view `the_view`
--

DROP TABLE IF EXISTS `the_view`;
/*!50001 DROP VIEW IF EXISTS `the_view`*/;
SET @saved_cs_client     = @@character_set_client;
SET character_set_client = utf8mb4;
/*!50001 CREATE VIEW `the_view` AS SELECT
 NULL AS `body` */;
SET character_set_client = @saved_cs_client;

--
-- Table structure for table `types`
--

DROP TABLE IF EXISTS `types`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `types` (
  `a` tinyint(4) DEFAULT NULL,
  `b` smallint(5) unsigned DEFAULT NULL,
  `c` mediumint(9) DEFAULT NULL,
  `d` bigint(20) DEFAULT NULL,
  `e` int(4) unsigned zerofill DEFAULT NULL,
  `f` tinyint(1) DEFAULT NULL,
  `g` tinyint(1) unsigned DEFAULT NULL,
  `h` decimal(4,0) DEFAULT NULL,
  `i` decimal(10,0) unsigned DEFAULT NULL,
  `j` float DEFAULT NULL,
  `k` double DEFAULT NULL,
  `l` float(7,2) unsigned DEFAULT NULL,
  `m` double(9,3) DEFAULT NULL,
  `n` double DEFAULT NULL,
  `o` char(1) DEFAULT NULL,
  `p` char(2) CHARACTER SET utf8mb3 COLLATE utf8mb3_general_ci DEFAULT NULL,
  `q` varchar(3) CHARACTER SET utf8mb3 COLLATE utf8mb3_general_ci DEFAULT NULL,
  `r` varchar(4) CHARACTER SET utf8mb3 COLLATE utf8mb3_general_ci DEFAULT NULL,
  `s` varchar(5) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,
  `t` binary(6) DEFAULT NULL,
  `u` blob DEFAULT NULL,
  `v` binary(7) DEFAULT NULL,
  `w` tinytext DEFAULT NULL,
  `x` mediumtext DEFAULT NULL,
  `y` blob DEFAULT NULL,
  `z` mediumblob DEFAULT NULL,
  `aa` mediumtext DEFAULT NULL,
  `ab` binary(1) DEFAULT NULL,
  `ac` bit(1) DEFAULT NULL,
  `ad` year(4) DEFAULT NULL,
  `ae` enum('a','b','it''s','c''d') DEFAULT NULL,
  `af` set('x','y') CHARACTER SET latin1 COLLATE latin1_bin DEFAULT NULL,
  `ag` datetime DEFAULT NULL,
  `ah` time(3) DEFAULT NULL,
  `ai` timestamp NULL DEFAULT NULL,
  `aj` longtext CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL CHECK (json_valid(`aj`)),
  `ak` inet6 DEFAULT NULL,
  `al` uuid DEFAULT NULL,
  `am` multipolygon DEFAULT NULL,
  `an` bigint(20) unsigned NOT NULL AUTO_INCREMENT,
  `ao` varbinary(3) DEFAULT NULL,
  `ap` varchar(9) /*M!100301 COMPRESSED*/ DEFAULT NULL,
  UNIQUE KEY `an` (`an`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `types`
--

LOCK TABLES `types` WRITE;
/*!40000 ALTER TABLE `types` DISABLE KEYS */;
/*!40000 ALTER TABLE `types` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Dumping routines for database 'scratch'
--
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION' */ ;
/*!50003 DROP PROCEDURE IF EXISTS `harmless` */;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
DELIMITER ;;
CREATE DEFINER=`root`@`localhost` PROCEDURE `harmless`()
BEGIN
  DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END;
  CREATE TEMPORARY TABLE work (a int);
  ALTER TABLE short_key ADD INDEX by_u (u);
  DROP TEMPORARY TABLE work;
END
;;
DELIMITER ;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION' */ ;
/*!50003 DROP PROCEDURE IF EXISTS `never_called` */;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8mb4 */ ;
/*!50003 SET character_set_results = utf8mb4 */ ;
/*!50003 SET collation_connection  = utf8mb4_general_ci */ ;
DELIMITER ;;
CREATE DEFINER=`root`@`localhost` PROCEDURE `never_called`()
BEGIN
  DROP TABLE notes;
  CREATE TABLE no (a int);
END
;;
DELIMITER ;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;

--
-- Current Database: `scratch`
--

USE `scratch`;

--
-- Final view structure for view `the_view`
--

/*!50001 DROP VIEW IF EXISTS `the_view`*/;
/*!50001 SET @saved_cs_client          = @@character_set_client */;
/*!50001 SET @saved_cs_results         = @@character_set_results */;
/*!50001 SET @saved_col_connection     = @@collation_connection */;
/*!50001 SET character_set_client      = utf8mb4 */;
/*!50001 SET character_set_results     = utf8mb4 */;
/*!50001 SET collation_connection      = utf8mb4_general_ci */;
/*!50001 CREATE ALGORITHM=MERGE */
/*!50013 DEFINER=`root`@`localhost` SQL SECURITY INVOKER */
/*!50001 VIEW `the_view` AS select `notes`.`body` AS `body` from `notes` */;
/*!50001 SET character_set_client      = @saved_cs_client */;
/*!50001 SET character_set_results     = @saved_cs_results */;
/*!50001 SET collation_connection      = @saved_col_connection */;
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

-- Dump completed
