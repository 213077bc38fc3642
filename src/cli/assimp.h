/* Converting models with the assimp program, so that a crash in it is only an error. */
#ifndef TOON_CLI_ASSIMP_H
#define TOON_CLI_ASSIMP_H

#include <toonrast/load.h>

toon_converter assimp_converter(void);

#endif
