/* Choosing a few colours to stand for many. All of it is integer arithmetic, so that every CPU
 * chooses the same ones. */
#pragma once

#include "runtime/formats/color/color.h"

typedef struct kv_histogram kv_histogram;

/* To be freed with free(). */
kv_histogram *kv_histogram_create(kvga_error *error);

/* Counts `pixels` more of a colour, whose top byte is ignored. */
void kv_histogram_add(kv_histogram *histogram, kvga_rgb color, size_t pixels);

/* Chooses at most `limit` colours, and returns how many. If all those added fit, they are the
 * result, in the order that they came. Nothing can be added afterwards. */
int kv_histogram_reduce(kv_histogram *histogram, kvga_rgb *colors, int limit);
