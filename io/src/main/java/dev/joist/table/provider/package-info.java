/**
 * Tables as Beam's {@code SchemaTransformProvider}s, for pipelines in other languages and in YAML.
 * They are found by {@link java.util.ServiceLoader}, as {@code
 * beam:schematransform:dev.joist:NAME:v1}.
 */
@NullMarked
package dev.joist.table.provider;

import org.jspecify.annotations.NullMarked;
