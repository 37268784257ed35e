/** What all commands share: their options, the terminal, and the course of a run. */
@NullMarked
package dev.joist.command;

import org.jspecify.annotations.NullMarked;
