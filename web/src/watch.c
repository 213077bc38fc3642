/* JavaScript has no second thread to poll a studio's progress from, so it is called back. */
#include "studio/studio.h"

__attribute__((import_module("toonrast"), import_name("progress"))) void
toon_web_progress(void *studio, int done, int total);

void toon_web_watch(toon_studio *studio);

void toon_web_watch(toon_studio *studio)
{
    studio->watcher = (toon_progress){toon_web_progress, studio};
}
