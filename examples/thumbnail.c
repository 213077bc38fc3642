/* The shortest way to a picture: draws the mascot into thumbnail.png. */
#include <stdio.h>
#include <toonrast/context.h>

int main(void)
{
    toon_context *context = toon_context_create();
    const bool failed = toon_context_set(context, "size", "256") ||
                        toon_context_load(context, TOON_ASSETS_DIR "/mascot.glb") ||
                        toon_context_save(context, "render", "thumbnail.png");
    if (failed) {
        fprintf(stderr, "%s\n", toon_context_error(context));
    }
    toon_context_destroy(context);
    return failed;
}
