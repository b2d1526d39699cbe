-- In the style of mysqldump 8
/*!50503 SET NAMES utf8mb4 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
DROP TABLE IF EXISTS `places`;
CREATE TABLE `places` (
  `id` bigint unsigned NOT NULL AUTO_INCREMENT,
  `name` varchar(64) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT (_utf8mb4'none'),
  `open` tinyint(1) NOT NULL DEFAULT '1',
  `at` point NOT NULL /*!80003 SRID 4326 */,
  `secret` int DEFAULT NULL /*!80023 INVISIBLE */,
  `upper_name` varchar(64) GENERATED ALWAYS AS (upper(`name`)) STORED,
  PRIMARY KEY (`id`),
  KEY `by_name` (`name`) /*!80000 INVISIBLE */,
  CONSTRAINT `places_chk_1` CHECK ((`open` < 2)) /*!80016 NOT ENFORCED */
) /*!50100 TABLESPACE `innodb_system` */ ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 /*!80016 ENCRYPTION='N' */;
LOCK TABLES `places` WRITE;
/*!40000 ALTER TABLE `places` DISABLE KEYS */;
/*!40000 ALTER TABLE `places` ENABLE KEYS */;
UNLOCK TABLES;
/*!50001 CREATE TABLE `stand_in` (`id` tinyint NOT NULL) ENGINE=MyISAM */;
/*!50001 DROP TABLE IF EXISTS `stand_in`*/;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=`root`@`localhost` SQL SECURITY DEFINER */
/*!50001 VIEW `stand_in` AS select `places`.`id` AS `id` from `places` */;
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`localhost`*/ /*!50003 TRIGGER `t` BEFORE INSERT ON `places` FOR EACH ROW BEGIN
  IF NEW.open > 1 THEN SET NEW.open = 1; END IF;
END */;;
DELIMITER ;

-- In the style of Hibernate
create table book (active bit not null, price decimal(38,2), rating float(53), added datetime(6), id bigint not null auto_increment, uid binary(16), kind enum ('A','B'), primary key (id)) engine=InnoDB;
alter table book add constraint UK1 unique (uid);
alter table book modify column price decimal(19,4);

-- In the style of Prisma
CREATE TABLE `User` (
    `id` VARCHAR(191) NOT NULL,
    `createdAt` DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    `admin` BOOLEAN NOT NULL DEFAULT false,

    UNIQUE INDEX `User_id_key`(`id`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
ALTER TABLE `User` DROP PRIMARY KEY,
    MODIFY `id` INTEGER NOT NULL AUTO_INCREMENT,
    ADD PRIMARY KEY (`id`);

-- In the style of Django
CREATE TABLE `polls_poll` (`id` bigint AUTO_INCREMENT NOT NULL PRIMARY KEY, `votes` integer UNSIGNED NOT NULL CHECK (`votes` >= 0));
ALTER TABLE `polls_poll` ADD COLUMN `book_id` bigint NULL , ADD CONSTRAINT `poll_fk` FOREIGN KEY (`book_id`) REFERENCES `book`(`id`);
ALTER TABLE `polls_poll` ADD COLUMN `done` bool DEFAULT b'0' NOT NULL;
ALTER TABLE `polls_poll` ALTER COLUMN `done` DROP DEFAULT;

-- In the style of phpMyAdmin
START TRANSACTION;
CREATE TABLE `posts` (`id` int(11) NOT NULL, `slug` varchar(20) DEFAULT NULL) ENGINE=InnoDB;
ALTER TABLE `posts`
  ADD PRIMARY KEY (`id`),
  ADD UNIQUE KEY `slug` (`slug`) USING BTREE;
ALTER TABLE `posts`
  MODIFY `id` int(11) NOT NULL AUTO_INCREMENT, AUTO_INCREMENT=4;
COMMIT;
