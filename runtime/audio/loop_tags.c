/* libsndfile tells only the comments that it knows, so they are found here. */
#include "runtime/audio/loop_tags.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

enum { OPUS_RATE = 48000 };

/* The comments are an Ogg stream's second packet, which may go on over many pages. */
static void gather_second_packet(kv_buffer *packet, kv_bytes rest)
{
    enum { SERIAL_AT = 14, COUNT_AT = 26, HEADER_SIZE = 27, FULL_SEGMENT = 255 };
    const uint8_t *first_page = rest.data;
    int number = 0;
    while (number < 2 && rest.size >= HEADER_SIZE && kv_bytes_start_with(rest, "OggS")) {
        bool ours = kv_le32(rest.data + SERIAL_AT) == kv_le32(first_page + SERIAL_AT);
        kv_bytes sizes = kv_bytes_first(kv_bytes_after(rest, HEADER_SIZE), rest.data[COUNT_AT]);
        rest = kv_bytes_after(rest, HEADER_SIZE + sizes.size);
        for (size_t i = 0; i < sizes.size; i++) {
            kv_bytes segment = kv_bytes_first(rest, sizes.data[i]);
            rest = kv_bytes_after(rest, segment.size);
            if (ours && number == 1)
                kv_buffer_add(packet, segment.data, segment.size);
            number += ours && segment.size < FULL_SEGMENT;
        }
    }
}

static kv_bytes flac_comments(kv_bytes rest)
{
    enum { HEADER_SIZE = 4, COMMENTS = 4, LAST = 0x80 };
    for (bool last = false; !last && rest.size >= HEADER_SIZE;) {
        size_t size = kv_be32(rest.data) & 0xffffff;
        if ((rest.data[0] & ~LAST) == COMMENTS)
            return kv_bytes_first(kv_bytes_after(rest, HEADER_SIZE), size);
        last = rest.data[0] & LAST;
        rest = kv_bytes_after(rest, HEADER_SIZE + size);
    }
    return kv_bytes_of("");
}

static uint32_t take_number(kv_bytes *rest)
{
    uint32_t number = rest->size >= sizeof number ? kv_le32(rest->data) : 0;
    *rest = kv_bytes_after(*rest, sizeof number);
    return number;
}

static kv_bytes take_string(kv_bytes *rest)
{
    uint32_t size = take_number(rest);
    kv_bytes string = kv_bytes_first(*rest, size);
    *rest = kv_bytes_after(*rest, size);
    return string;
}

/* A count of frames, or a time such as 1:02.5. Negative if it is neither. */
static int64_t frames_in(kv_bytes text, int rate)
{
    enum { MOST_DECIMALS = 9 };
    kv_bytes whole, decimals = kv_bytes_of("");
    bool is_time = kv_text_span_until(text, ":.") < text.size;
    kv_text_split(text, ".", &whole, &decimals);
    int64_t value = 0;
    do {
        int64_t part = kv_digits_value(kv_text_take_word(&whole, ":"), 10);
        if (part < 0 || part > INT32_MAX || value * 60 + part > INT32_MAX)
            return -1;
        value = value * 60 + part;
    } while (whole.size > 0);
    if (!is_time)
        return value;

    decimals = kv_bytes_first(decimals, MOST_DECIMALS);
    int64_t fraction = decimals.size ? kv_digits_value(decimals, 10) : 0, unit = 1;
    for (size_t i = 0; i < decimals.size; i++)
        unit *= 10;
    return fraction < 0 ? -1
                        : kv_min64(value * rate + (fraction * rate + unit / 2) / unit, INT32_MAX);
}

static kv_loop loop_in(kv_bytes comments, int rate)
{
    int64_t start = 0, end = 0, length = 0;
    take_string(&comments); /* The encoder's name. */
    for (uint32_t left = take_number(&comments); left > 0 && comments.size > 0; left--) {
        kv_bytes name, value;
        if (!kv_text_split(take_string(&comments), "=", &name, &value) ||
            !kv_text_skip(&name, "LOOP"))
            continue;
        name = kv_bytes_after(name, kv_text_span(name, "_-"));
        int64_t frames = frames_in(kv_text_trim(value), rate);
        if (kv_text_is(name, "START"))
            start = frames;
        else if (kv_text_is(name, "END"))
            end = frames;
        else if (kv_text_is(name, "LENGTH"))
            length = frames;
    }
    return start < 0 ? (kv_loop){ 0 } : (kv_loop){ start, length > 0 ? start + length : end };
}

bool kv_loop_from_tags(kv_bytes file, int rate, kv_loop *loop, kvga_error *error)
{
    kv_buffer packet = { 0 };
    gather_second_packet(&packet, file);
    kv_bytes comments = kv_buffer_bytes(&packet);
    *loop = (kv_loop){ 0 };
    if (kv_text_skip(&file, "fLaC")) {
        *loop = loop_in(flac_comments(file), rate);
    } else if (kv_text_skip(&comments, "\3vorbis")) {
        *loop = loop_in(comments, rate);
    } else if (kv_text_skip(&comments, "OpusTags")) {
        kv_loop marked = loop_in(comments, OPUS_RATE);
        *loop = (kv_loop){ marked.start * rate / OPUS_RATE, marked.end * rate / OPUS_RATE };
    }
    free(packet.data);
    return kv_buffer_check(&packet, error);
}
