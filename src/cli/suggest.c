#include "suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 31
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The letters to add, drop or change to get `known` from `typed`, whose case does not count. */
static size_t edit_distance(const char *typed, const char *known)
{
    const size_t length = smaller(strlen(known), LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t i = 0; i <= length; i++) {
        row[i] = i;
    }
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t changed = diagonal + (tolower((unsigned char)*typed) != known[i - 1]);
            diagonal = row[i];
            row[i] = smaller(changed, smaller(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

void suggestion_consider(suggestion *nearest, const char *word)
{
    const char *typed = nearest->typed + strspn(nearest->typed, "-");
    const char *known = word + strspn(word, "-");
    const bool is_part = strlen(typed) > 2 && strstr(known, typed);
    const size_t distance = is_part ? 1 : edit_distance(typed, known);
    if (distance <= 2 && distance < strlen(typed) &&
        (!nearest->best || distance < nearest->distance)) {
        nearest->best = word;
        nearest->distance = distance;
    }
}
