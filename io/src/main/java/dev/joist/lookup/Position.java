package dev.joist.lookup;

/**
 * Where a row is stored. A search can go on from it, also inside a run of equal keys, for as long
 * as the {@link Lookup#version} stays the same.
 *
 * @param stretch an entry of the part's index
 * @param rows the rows between that entry and this row
 */
public record Position(int part, int stretch, long rows) {}
