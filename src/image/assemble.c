#include "image/assemble.h"

#include "base/error.h"

toon_status toon_assemble(const toon_frames *lists, uint8_t *const *pages, size_t list_count,
                          int page_width, const toon_sheet_cell *cells, toon_error *err)
{
    const size_t stride = 4 * (size_t)page_width;
    for (int i = lists->first; i < lists->end; i++) {
        const size_t corner = (size_t)cells[i].y * stride + 4 * (size_t)cells[i].x;
        for (size_t list = 0; list < list_count; list++) {
            if (pages[list]) {
                toon_image frame;
                TOON_TRY(lists[list].get(lists[list].source, i, &frame, err));
                toon_copy_image(&frame, pages[list] + corner, stride);
            }
        }
    }
    return TOON_OK;
}
