/* Making the best of an untidy model, and saying what was guessed. */
#ifndef TOON_SCENEFILE_REPAIR_H
#define TOON_SCENEFILE_REPAIR_H

#include "scenefile/reader.h"

/* Marks the objects whose specks the framing should leave out, if the scene has `repair`. */
toon_status toon_note_specks(toon_reader *reader);

/* For the finished scene of a bare model: fails, or warns, if its picture would be blank or black.
 */
toon_status toon_refuse_blank(toon_reader *reader);

#endif
