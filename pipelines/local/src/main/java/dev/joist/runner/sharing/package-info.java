/** What the runners that stay in one JVM have in common. */
@NullMarked
package dev.joist.runner.sharing;

import org.jspecify.annotations.NullMarked;
