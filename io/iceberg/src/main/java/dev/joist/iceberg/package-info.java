/** Iceberg tables. Iceberg's library keeps the metadata, and Joist's formats read the rows. */
@NullMarked
package dev.joist.iceberg;

import org.jspecify.annotations.NullMarked;
