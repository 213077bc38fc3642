#include "io/input.h"

#include "io/file.h"

static toon_status fetch(toon_loader *loader, toon_input *input, toon_file *file, toon_error *err)
{
    if (!input->in_memory) {
        TOON_TRY(toon_loader_read(loader, input->path, file, err));
        input->data = file->data;
        input->size = file->size;
        return TOON_OK;
    }
    if (!input->data && input->size > 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "data is NULL, but size is not 0");
    }
    input->data = input->data ? input->data : (const uint8_t *)"";
    return toon_error_in(err, toon_check_file_size(loader, input->size, err), input->path);
}

toon_status toon_load(toon_input input, const toon_load_desc *desc, toon_input_fn *read,
                      void *result, toon_error *err)
{
    toon_loader loader;
    TOON_TRY(toon_loader_begin(&loader, desc, err));
    toon_file file = {0};
    toon_status status = fetch(&loader, &input, &file, err);
    if (status == TOON_OK) {
        status = toon_error_in(err, read(&loader, &input, result, err), input.path);
    }
    toon_loader_release(&loader, &file);
    return toon_loader_end(&loader, status, err);
}
