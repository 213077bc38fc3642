/* Having the application turn a file into GLB. */
#ifndef TOON_IO_CONVERT_H
#define TOON_IO_CONVERT_H

#include "io/file.h"

/* `extension` is as toon_converter takes it. *out has no path; release it with
 * toon_loader_release(), after a failure too. Messages say why, and leave "what" to the caller. */
toon_status toon_loader_convert(toon_loader *loader, const char *extension, toon_bytes content,
                                toon_file *out, toon_error *err);

#endif
