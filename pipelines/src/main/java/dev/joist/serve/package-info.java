/** The lookup server. Its HTTP library is loaded by {@code joist serve} alone. */
@NullMarked
package dev.joist.serve;

import org.jspecify.annotations.NullMarked;
