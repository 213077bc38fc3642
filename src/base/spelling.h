/* How near a mistyped name is to a right one. toon_nearest_name() is built on it. */
#ifndef TOON_BASE_SPELLING_H
#define TOON_BASE_SPELLING_H

/* From 0, for the same letters and digits, to 1, for nothing in common. */
float toon_unlikeness(const char *typed, const char *name);

#endif
