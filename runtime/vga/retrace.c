#include "runtime/vga/retrace.h"

#include "runtime/vga/state.h"

enum { MOST_READS = 2 };
enum { CRTC = 1 << 0, ATTRIBUTES = 1 << 1, DAC = 1 << 2, PICTURE = 1 << 3 };

static bool differs(const void *a, const void *b, size_t size)
{
    return size > 0 && memcmp(a, b, size) != 0;
}

/* Returns whether the memory that was on the screen has changed, and copies what is on it now. */
static bool take_stock_of_picture(kvga_vga *vga)
{
    kv_retrace *retrace = &vga->retrace;
    const kv_geometry *geometry = &vga->geometry;
    bool changed =
        differs(retrace->shown.items, vga->memory + retrace->shown_from, retrace->shown.count);

    size_t from = kv_address_of(geometry->addressing, geometry->start / KV_PLANES, 0) * KV_PLANES;
    int rows = geometry->scan_lines / geometry->cell_height;
    size_t size = kv_min64(rows * geometry->pitch << geometry->addressing.word_shift,
                           (int64_t)(KV_VGA_MEMORY - from));
    if (!changed && from == retrace->shown_from && size == retrace->shown.count)
        return false;
    retrace->shown_from = from;
    retrace->shown.count = kv_array_reserve(&retrace->shown, size) ? size : 0;
    if (retrace->shown.count)
        memcpy(retrace->shown.items, vga->memory + from, size);
    return changed;
}

/* Returns what the program has changed since the last call. */
static unsigned take_stock(kvga_vga *vga)
{
    kv_retrace *then = &vga->retrace;
    const kv_registers *now = &vga->registers;
    unsigned work = take_stock_of_picture(vga) ? PICTURE : 0;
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
}

void kv_retrace_begin(kvga_vga *vga)
{
    vga->retrace.while_waiting = take_stock(vga);
    vga->retrace.reads = 1;
    vga->retrace.count++;
}

/* A frame's work is drawing, or doing again what followed the last retrace, as a fade does. A page
 * flip between two waits, with the palette set after the second, is neither. */
bool kv_retrace_lasts(kvga_vga *vga)
{
    kv_retrace *retrace = &vga->retrace;
    unsigned work = take_stock(vga) & ~retrace->while_waiting;
    if (retrace->reads < MOST_READS && !(work & (PICTURE | ~retrace->left_alone))) {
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
