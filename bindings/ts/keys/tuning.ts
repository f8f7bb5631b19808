// Every size at which grouping changes method. None of them changes a result.

/** Integers within a range this wide are ranked by a table with an entry for each, and no hash. */
export const WIDEST_RANGE = 2 ** 21;

/** That table is cleared and read whole, which one row repays for this many entries. */
export const ENTRIES_PER_ROW = 4;

/** The keys that are hashed and sorted at once: with their slots, 14 MiB of the window. */
export const MOST_KEYS_AT_ONCE = 2 ** 19;

/** The same for strings, whose bytes take the rest of the window. */
export const MOST_STRINGS_AT_ONCE = 2 ** 18;

/** JavaScript strings go into the window joined, about this many UTF-16 units at a time. */
export const JOINED_UNITS = 2 ** 15;
