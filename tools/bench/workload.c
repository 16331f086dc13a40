#include "tools/bench/workload.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

void *workload_allocate(size_t size)
{
    void *memory = kv_allocate_aligned(size, NULL);
    require(memory, "memory");
    return memory;
}

/* POSIX fixes nrand48's sequence. */
int workload_random(int low, int high)
{
    static unsigned short state[3] = { 320, 200, 256 };
    return low + (int)((int64_t)nrand48(state) * (high - low + 1) >> 31);
}

kvga_surface blank_surface(int w, int h)
{
    return (kvga_surface){ .pixels = workload_allocate((size_t)w * h), .w = w, .h = h };
}

kvga_surface noise_surface(int w, int h)
{
    kvga_surface surface = blank_surface(w, h);
    for (int i = 0; i < w * h; i++)
        surface.pixels[i] = workload_random(1, KVGA_COLORS - 1);
    return surface;
}

kvga_point random_position(const kvga_surface *page, int w, int h)
{
    int x = workload_random(0, page->w - 1) - w / 2;
    int y = workload_random(0, page->h - 1) - h / 2;
    return (kvga_point){ x, y };
}

kvga_point *random_positions(const kvga_surface *page, int w, int h, int count)
{
    kvga_point *positions = workload_allocate(count * sizeof(*positions));
    for (int i = 0; i < count; i++)
        positions[i] = random_position(page, w, h);
    return positions;
}

const kvga_palette *workload_palette(void)
{
    static kvga_palette palette;
    for (int i = 0; i < KVGA_COLORS; i++)
        palette.colors[i] = (i * 167 % KVGA_COLORS) << 16 | (i * 59 % KVGA_COLORS) << 8 | i;
    return &palette;
}

job_work page_work(const kvga_surface *page, int operations)
{
    return (job_work){
        .output = page->pixels,
        .output_size = (size_t)page->w * page->h,
        .operations = operations,
    };
}
