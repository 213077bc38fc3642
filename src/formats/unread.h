/* What people mistake for a model that we read. */
#ifndef TOON_FORMATS_UNREAD_H
#define TOON_FORMATS_UNREAD_H

#include "io/file.h"

typedef struct toon_unread_kind {
    const char *name, *remedy;
    const char *signature, *extension; /* Either may be NULL. */
} toon_unread_kind;

/* Returns NULL if neither the file's start nor its name says what it is. */
const toon_unread_kind *toon_unread_kind_of(const toon_file *file);

#endif
