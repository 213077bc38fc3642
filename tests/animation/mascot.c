#include "animation/mascot.h"

int set_up_mascot(void **state, const toon_setting *more, size_t count)
{
    static fixture shared;
    toon_setting settings[8] = {{"size", "24"}, {"animation.clip", "walk"}};
    for (size_t i = 0; i < count; i++) {
        settings[2 + i] = more[i];
    }
    const toon_scene_desc desc = {.settings = settings, .setting_count = 2 + count};
    assert_ok(toon_scene_load(TOON_SOURCE_DIR "/assets/mascot.glb", &desc, &shared.scene, &err));
    assert_ok(toon_renderer_create(NULL, &shared.renderer, &err));
    *state = &shared;
    return 0;
}

int tear_down(void **state)
{
    const fixture *f = *state;
    toon_renderer_destroy(f->renderer);
    toon_scene_destroy(f->scene);
    return 0;
}
