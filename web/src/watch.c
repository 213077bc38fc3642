/* JavaScript has no second thread to poll a context's progress from, so it is called back. */
#include "bindings/context.h"

__attribute__((import_module("toonrast"), import_name("progress"))) void
toon_web_progress(void *context, int done, int total);

void toon_web_watch(toon_context *context);

void toon_web_watch(toon_context *context)
{
    context->watcher = (toon_progress){toon_web_progress, context};
}
