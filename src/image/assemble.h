/* The filter that makes one picture of many. */
#ifndef TOON_IMAGE_ASSEMBLE_H
#define TOON_IMAGE_ASSEMBLE_H

#include "image/frames.h"

#include <toonrast/sheet.h>

/* Copies frame i of each list to where cells[i] lies on that list's page, or skips the list if its
 * page is NULL. The lists are read in step, so they may share the work of making a frame. */
toon_status toon_assemble(const toon_frames *lists, uint8_t *const *pages, size_t list_count,
                          int page_width, const toon_sheet_cell *cells, toon_error *err);

#endif
