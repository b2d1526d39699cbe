/** A Kafka Streams application that keeps the current rows of a table. */
@NullMarked
package com.example.shop.streams;

import org.jspecify.annotations.NullMarked;
