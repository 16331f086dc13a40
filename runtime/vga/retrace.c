#include "runtime/vga/retrace.h"

#include "runtime/vga/state.h"

enum { MOST_READS = 2 };
enum { CRTC = 1 << 0, ATTRIBUTES = 1 << 1, DAC = 1 << 2, PICTURE = 1 << 3 };

static bool differs(const void *a, const void *b, size_t size)
{
    return size > 0 && memcmp(a, b, size) != 0;
}

/* Copies the memory that is on the screen. */
static void note_picture(kvga_vga *vga)
{
    kv_retrace *retrace = &vga->retrace;
    const kv_geometry *geometry = &vga->geometry;
    size_t from = kv_address_of(geometry->addressing, geometry->start / KV_PLANES, 0) * KV_PLANES;
    int rows = geometry->scan_lines / geometry->cell_height;
    size_t size = kv_min64(rows * geometry->pitch << geometry->addressing.word_shift,
                           (int64_t)(KV_VGA_MEMORY - from));
    retrace->shown_from = from;
    retrace->shown.count = kv_array_reserve(&retrace->shown, size) ? size : 0;
    if (retrace->shown.count)
        memcpy(retrace->shown.items, vga->memory + from, size);
}

static bool has_drawn(const kvga_vga *vga)
{
    const kv_retrace *retrace = &vga->retrace;
    return differs(retrace->shown.items, vga->memory + retrace->shown_from, retrace->shown.count);
}

/* Returns which registers the program has changed since the last call. */
static unsigned take_stock(kvga_vga *vga)
{
    kv_retrace *then = &vga->retrace;
    const kv_registers *now = &vga->registers;
    unsigned work = 0;
    if (differs(then->registers.crtc, now->crtc, sizeof now->crtc))
        work |= CRTC;
    if (differs(then->registers.attribute, now->attribute, sizeof now->attribute))
        work |= ATTRIBUTES;
    if (differs(&then->dac, &vga->dac, sizeof vga->dac))
        work |= DAC;
    then->registers = *now;
    then->dac = vga->dac;
    return work;
}

void kv_retrace_approach(kvga_vga *vga)
{
    take_stock(vga);
    note_picture(vga);
}

void kv_retrace_begin(kvga_vga *vga)
{
    kv_retrace *retrace = &vga->retrace;
    retrace->while_waiting = take_stock(vga);
    if (has_drawn(vga))
        retrace->while_waiting |= PICTURE;
    retrace->reads = 1;
    retrace->count++;
}

/* A frame's work is drawing, or doing again what followed the last retrace, as a fade does. A page
 * flip between two waits, with the palette set after the second, is neither. */
bool kv_retrace_lasts(kvga_vga *vga)
{
    kv_retrace *retrace = &vga->retrace;
    unsigned work = take_stock(vga) & ~retrace->while_waiting;
    bool lasts = retrace->reads < MOST_READS && !(work & ~retrace->left_alone);
    if (lasts && (retrace->while_waiting & PICTURE || !has_drawn(vga))) {
        retrace->reads++;
        return true;
    }
    retrace->left_alone = ~work;
    kv_retrace_end(vga);
    return false;
}

void kv_retrace_end(kvga_vga *vga)
{
    vga->retrace.reads = 0;
}
