/* What someone who typed an unknown key or word most likely meant. */
#ifndef TOON_SCENEFILE_SUGGEST_H
#define TOON_SCENEFILE_SUGGEST_H

#include "scenefile/keys.h"

/* Each writes the remedy for a name that the table or the list lacks. */
void toon_suggest_key(const toon_key *keys, const char *unknown, char *out, size_t size);
void toon_suggest_word(const char *const *words, const char *unknown, char *out, size_t size);

#endif
