package org.sunda.internal.ownership;

/**
 * What one keeper's {@link Stores} has, for another keeper to take over.
 *
 * @param isHeld whether the keeper is seen, or known, to have it
 * @param isNewest among those from its site
 */
public record Stored(
    Object kept, Extent extent, long site, Keeping keeping, boolean isHeld, boolean isNewest) {}
