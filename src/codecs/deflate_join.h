/* libdeflate compresses a whole stream on one thread, and cannot leave one open. So pieces are
 * compressed apart, on any threads, and each but the last is then reopened for the next to follow.
 */
#ifndef TOON_CODECS_DEFLATE_JOIN_H
#define TOON_CODECS_DEFLATE_JOIN_H

#include <toonrast/base.h>

enum {
    TOON_DEFLATE_SLACK = 16
};

/* Scratch memory. An entry is a symbol times 16 plus the length of its code. */
typedef struct toon_huffman_table {
    uint32_t mask;
    uint16_t entries[1 << 15];
} toon_huffman_table;

/* Takes a valid raw stream with TOON_DEFLATE_SLACK bytes of room after it, and makes its last block
 * no longer the last. Returns the new size. */
size_t toon_deflate_reopen(uint8_t *stream, size_t size, toon_huffman_table tables[2]);

#endif
