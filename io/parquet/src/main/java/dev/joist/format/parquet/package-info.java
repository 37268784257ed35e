/**
 * Parquet files. Footers, page headers and indexes are parquet-java's structures, and its readers
 * decode the rare encodings. Pages are otherwise decoded and encoded here, a batch at a time.
 *
 * <pre>
 * reading:  PageReader, ChunkReader, PageDecoder, LeafReader, FlatColumn or NestedColumn, ParquetReader
 * writing:  ParquetWriter, Shredder, ValueEncoder, ChunkWriter, PageEncoder, FooterWriter
 * </pre>
 */
@NullMarked
package dev.joist.format.parquet;

import org.jspecify.annotations.NullMarked;
