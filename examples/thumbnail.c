/* The shortest way to a picture: draws the mascot into thumbnail.png. */
#include <stdio.h>
#include <toonrast/studio.h>

int main(void)
{
    toon_studio *studio = toon_studio_create();
    const bool failed = toon_studio_set(studio, "size", "256") ||
                        toon_studio_load(studio, TOON_ASSETS_DIR "/mascot.glb") ||
                        toon_studio_save(studio, "render", "thumbnail.png");
    if (failed) {
        fprintf(stderr, "%s\n", toon_studio_error(studio));
    }
    toon_studio_destroy(studio);
    return failed;
}
