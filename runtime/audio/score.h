/* A score as its text has it, in musical time. score_parse.c reads it; score.c times and plays it.
 */
#pragma once

#include "base/array.h"
#include "runtime/audio/synth.h"

/* Divides by every common length, triplets and four dots included. */
enum { KV_WHOLE_NOTE_TICKS = 1024 * 27 * 5 * 7 };

/* A note, or a change of tempo. */
typedef struct kv_score_mark {
    int64_t tick;
    size_t order; /* In the text. */
    int tempo;    /* Quarter notes a minute from here on; 0 for a note. */
    int channel;
    int64_t attack_tick;  /* Earlier than `tick` if the note is joined to the last. */
    int64_t release_tick; /* Equal to `tick` for a drum, which has its own length. */
    kv_note note;
} kv_score_mark;

typedef struct kv_score_sheet {
    KV_ARRAY(kv_score_mark) marks;
    int64_t ticks; /* Of the longest channel. */
} kv_score_sheet;

/* Fills a zeroed sheet. The caller frees its marks, whether or not this succeeds. */
bool kv_score_parse(kv_score_sheet *sheet, const char *text, kvga_error *error);
