#include <toonrast/base.h>

const char *toon_version(void)
{
    return TOON_VERSION;
}
