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
-- Table structure for table `defaults`
--

DROP TABLE IF EXISTS `defaults`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `defaults` (
  `id` int(11) DEFAULT NULL,
  `negative` int(11) DEFAULT -5,
  `quoted` bigint(20) unsigned DEFAULT 18446744073709551615,
  `rounded` int(11) DEFAULT 3,
  `bracketed` tinyint(3) unsigned DEFAULT 200,
  `yes` tinyint(1) DEFAULT 1,
  `from_bits` tinyint(1) DEFAULT 1,
  `scaled` decimal(6,2) DEFAULT 0.50,
  `single` float DEFAULT 0.1,
  `digits` float(5,1) DEFAULT 1.3,
  `wide` double DEFAULT -0.00000015,
  `escapes` varchar(20) DEFAULT 'a\n''\\\\%''b',
  `double_quoted` varchar(9) DEFAULT 'xy',
  `introduced` varchar(9) DEFAULT 'é',
  `trimmed` char(4) DEFAULT 'ab',
  `number_text` varchar(9) DEFAULT '1.50',
  `nothing` text DEFAULT NULL,
  `padded` binary(3) DEFAULT 'a\0\0',
  `hex` varbinary(4) DEFAULT '\0A',
  `bits` bit(4) DEFAULT b'101',
  `number_bits` bit(8) DEFAULT b'101',
  `flag` bit(1) DEFAULT b'0',
  `day` date DEFAULT '2024-02-29',
  `midnight` datetime DEFAULT '2024-02-29 00:00:00',
  `moment` datetime(3) DEFAULT '2024-02-29 13:14:15.120',
  `length` time DEFAULT '-838:59:59',
  `vintage` year(4) DEFAULT 1999,
  `label` enum('Small','Big') DEFAULT 'Big',
  `labels` set('a','b','c') DEFAULT 'a,c',
  `doc` longtext CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT '{"a":1}' CHECK (json_valid(`doc`)),
  `uid` uuid DEFAULT '123e4567-e89b-12d3-a456-426614174000',
  `x_now` datetime DEFAULT current_timestamp(),
  `x_local` timestamp NULL DEFAULT '2024-01-01 00:00:00',
  `x_zero` date DEFAULT '0000-00-00',
  `x_sum` int(11) DEFAULT (1 + 2),
  `x_year` year(4) DEFAULT 2024,
  `x_stored` int(11) GENERATED ALWAYS AS (`id` + 1) STORED,
  `z_int` int(11) NOT NULL,
  `z_decimal` decimal(4,2) NOT NULL,
  `z_double` double NOT NULL,
  `z_text` text NOT NULL,
  `z_binary` binary(2) NOT NULL,
  `z_bits` bit(3) NOT NULL,
  `z_label` enum('first','second') NOT NULL,
  `z_labels` set('a') NOT NULL,
  `z_time` time NOT NULL,
  `z_year` year(4) NOT NULL,
  `z_flag` tinyint(1) NOT NULL,
  `z_uid` uuid NOT NULL,
  `changed` int(11) DEFAULT 10,
  `redefined` bigint(20) DEFAULT NULL,
  `late` int(11) DEFAULT 11,
  `widened` decimal(5,1) DEFAULT 7.0,
  `as_text` varchar(9) DEFAULT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `defaults`
--

LOCK TABLES `defaults` WRITE;
/*!40000 ALTER TABLE `defaults` DISABLE KEYS */;
INSERT INTO `defaults` VALUES
(1,-5,18446744073709551615,3,200,1,1,0.50,0.1,1.3,-0.00000015,'a\n\'\\\\%\'b','xy','é','ab','1.50',NULL,0x610000,0x0041,0x05,0x05,0x00,'2024-02-29','2024-02-29 00:00:00','2024-02-29 13:14:15.120','-838:59:59',1999,'Big','a,c','{\"a\":1}','123e4567-e89b-12d3-a456-426614174000','2027-01-04 12:32:15','2024-01-01 00:00:00','0000-00-00',3,2024,2,0,0.00,0,'',0x0000,0x00,'first','','00:00:00',0000,0,'00000000-0000-0000-0000-000000000000',1,2,NULL,3.0,'4.00'),
(2,-5,18446744073709551615,3,200,1,1,0.50,0.1,1.3,-0.00000015,'a\n\'\\\\%\'b','xy','é','ab','1.50',NULL,0x610000,0x0041,0x05,0x05,0x00,'2024-02-29','2024-02-29 00:00:00','2024-02-29 13:14:15.120','-838:59:59',1999,'Big','a,c','{\"a\":1}','123e4567-e89b-12d3-a456-426614174000','2027-01-04 12:32:15','2024-01-01 00:00:00','0000-00-00',3,2024,3,0,0.00,0,'',0x0000,0x00,'first','','00:00:00',0000,0,'00000000-0000-0000-0000-000000000000',10,NULL,11,7.0,NULL);
/*!40000 ALTER TABLE `defaults` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Dumping routines for database 'scratch'
--
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

-- Dump completed
