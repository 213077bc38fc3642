#include "base/srgb.h"

#include "base/maths.h"

void toon_srgb_init(toon_srgb *tables)
{
    size_t step = 0;
    for (int byte = 0; byte < 256; byte++) {
        tables->decode[byte] =
            (uint32_t)(toon_srgb_decode((float)byte / 255) * TOON_TEXEL_ONE + 0.5f);
        const float next_starts = toon_srgb_decode(((float)byte + 0.5f) / 255) * TOON_SRGB_STEPS;
        while ((float)step < next_starts && step < sizeof tables->encode) {
            tables->encode[step++] = (uint8_t)byte;
        }
    }
}
