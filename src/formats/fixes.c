#include "formats/fixes.h"

#include "base/memory.h"
#include "model/winding.h"

static const char *const winding_faults[] = {
    [TOON_WINDING_MIXED] = "are wound both ways",
    [TOON_WINDING_INSIDE_OUT] = "are inside out",
    [TOON_WINDING_AGAINST_NORMALS] = "are wound against their normals",
};

static toon_status mend_winding(toon_loader *loader, const char *path, toon_model *model,
                                toon_error *err)
{
    toon_winding_fault *faults =
        toon_alloc_zero(&model->allocator, model->material_count, sizeof *faults);
    toon_status status =
        faults ? toon_model_mend_winding(model, faults, err) : toon_fail_memory(err);
    for (size_t i = 0; status == TOON_OK && i < model->material_count; i++) {
        if (faults[i] != TOON_WINDING_RIGHT) {
            status = toon_loader_warn(loader, err, TOON_ERROR_FORMAT,
                                      "%s: faces in material \"%s\" %s, so both of their sides are "
                                      "drawn; recalculate the normals, or set repair to false",
                                      path, model->materials[i].name, winding_faults[faults[i]]);
        }
    }
    toon_free(&model->allocator, faults);
    return status;
}

toon_status toon_fix_model(toon_loader *loader, const char *path, toon_fixes fixes,
                           toon_model *model, toon_error *err)
{
    if (fixes.z_up) {
        toon_model_stand_up(model);
    }
    return fixes.winding ? mend_winding(loader, path ? path : "model", model, err) : TOON_OK;
}
