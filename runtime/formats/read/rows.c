#include "runtime/formats/read/rows.h"

#include "runtime/formats/read/decoder.h"

/* Runs are written whole blocks at a time, since a constant size needs no call. The buffer has
 * room for the longest past the end of a row. */
enum { BLOCK = 16, LONGEST_RUN = 128 };

static inline void fill(uint8_t *out, uint8_t value, int count)
{
    for (int i = 0; i < count; i += BLOCK)
        memset(out + i, value, BLOCK);
}

/* These two decode up to `goal` or just past it, and return where they got to. */

static uint8_t *read_pcx_runs(uint8_t *out, const uint8_t *goal, kv_bytes *rest)
{
    enum { RUN_MARK = 0xc0 };
    const uint8_t *in = rest->data, *end = in + rest->size;
    while (out < goal && in < end) {
        int code = *in++;
        if (code < RUN_MARK) {
            *out++ = (uint8_t)code;
        } else if (in < end) {
            fill(out, *in++, code - RUN_MARK);
            out += code - RUN_MARK;
        }
    }
    *rest = (kv_bytes){ in, (size_t)(end - in) };
    return out;
}

static uint8_t *read_byte_runs(uint8_t *out, const uint8_t *goal, kv_bytes *rest)
{
    enum { NO_OPERATION = 128 };
    const uint8_t *in = rest->data, *end = in + rest->size;
    while (out < goal && end - in >= 2) {
        int code = *in++;
        if (code < NO_OPERATION) {
            int count = kv_min(code + 1, (int)(end - in));
            out = mempcpy(out, in, count);
            in += count;
        } else if (code > NO_OPERATION) {
            fill(out, *in++, 257 - code);
            out += 257 - code;
        }
    }
    *rest = (kv_bytes){ in, (size_t)(end - in) };
    return out;
}

static const uint8_t *decode_row(kv_rows *rows)
{
    uint8_t *row = rows->buffer, *goal = row + rows->row_size;
    size_t ahead = rows->filled ? rows->filled - rows->row_size : 0;
    memmove(row, goal, ahead);
    uint8_t *end = rows->coding == KV_ROWS_PCX ? read_pcx_runs(row + ahead, goal, &rows->rest)
                                               : read_byte_runs(row + ahead, goal, &rows->rest);
    rows->filled = (size_t)(end - row);
    return end >= goal ? row : NULL;
}

static const uint8_t *take_row(kv_rows *rows)
{
    kv_bytes row = rows->rest;
    rows->rest = kv_bytes_after(row, rows->row_size);
    return row.size >= rows->row_size ? row.data : NULL;
}

const uint8_t *kv_rows_next(kv_rows *rows, kvga_error *error)
{
    if (!rows->buffer)
        rows->buffer = kv_allocate(rows->row_size + LONGEST_RUN, 1, error);
    if (!rows->buffer)
        return NULL;
    const uint8_t *row = rows->coding == KV_ROWS_PLAIN ? take_row(rows) : decode_row(rows);
    if (!row)
        (void)kv_fail_truncated(error, "pixels");
    return row;
}
