/** A consumer of a shop's changes. */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;
