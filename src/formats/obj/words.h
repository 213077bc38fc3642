/* The statements, words and numbers that OBJ and MTL files are made of. */
#ifndef TOON_FORMATS_OBJ_WORDS_H
#define TOON_FORMATS_OBJ_WORDS_H

#include "base/text.h"

/* Text that is yet to be read, and the number of lines before it. */
typedef struct toon_obj_cursor {
    toon_text text;
    size_t line;
} toon_obj_cursor;

/* A line, with any that a backslash joins to it. */
typedef struct toon_obj_statement {
    toon_text keyword, rest;
    size_t line;
} toon_obj_statement;

/* Skips empty lines and comments. Returns false at the end. */
bool toon_obj_next_statement(toon_obj_cursor *cursor, toon_obj_statement *out);

/* Returns a place after `from` where a statement starts, or the end. */
const char *toon_obj_find_break(toon_text text, const char *from);

/* Takes the next word, which is empty at the end. */
toon_text toon_obj_take_word(toon_text *text);

/* `choices` has spaces between its words. Letter case is ignored. */
bool toon_obj_is_one_of(toon_text word, const char *choices);

/* The rest of a statement as a name, which may hold spaces and '#', without quotes round it. */
toon_text toon_obj_name(toon_text rest);

/* The rest of a statement as values, without its comment. */
toon_text toon_obj_values(toon_text rest);

/* Among values, a backslash can only join lines. */
static inline bool toon_obj_is_gap(char c)
{
    return (unsigned char)c <= ' ' || c == '\\';
}

/* Moves to the next value, and returns false if there is none. */
static inline bool toon_obj_find_value(toon_text *values)
{
    while (values->at < values->end && toon_obj_is_gap(*values->at)) {
        values->at++;
    }
    return values->at < values->end;
}

size_t toon_obj_count_values(toon_text values);

/* Takes up to `most` numbers, stops before any other word, and returns how many it took. A decimal
 * comma is read as a point, and C libraries' ways to print NaN and infinity as NaN. */
size_t toon_obj_take_numbers(toon_text *values, double *numbers, size_t most);

#endif
