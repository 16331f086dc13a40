/* The VGA's memory window and scan-out, each beside the least that a plain loop over the same
 * memory must do. */
#include <string.h>

#include "tools/bench/workload.h"

enum { PLANES = 4, PITCH = PAGE_W / PLANES, ADDRESSES = PITCH * PAGE_H };
enum { TILE = 16, SCROLL_X = 3, WIDE = 2 * PAGE_W };

static kvga_vga *vga;
static kvga_surface page, source;
static kvga_point *points;

static void set_up_vga(const kvga_mode *mode)
{
    vga = kvga_vga_create(NULL);
    require(vga && kvga_vga_set_mode(vga, mode, NULL), "a VGA");
    page = kvga_vga_page(vga, 0);
}

static void select_plane(int plane)
{
    kvga_outw(vga, KVGA_PORT_SEQUENCER, 0x100 << plane | 0x02);
}

static void planes_plain(void)
{
    for (int plane = 0; plane < PLANES; plane++)
        for (int address = 0; address < ADDRESSES; address++)
            page.pixels[address * PLANES + plane] = source.pixels[plane * ADDRESSES + address];
}

static void planes_ours(void)
{
    for (int plane = 0; plane < PLANES; plane++) {
        select_plane(plane);
        kvga_vram_write(vga, 0, source.pixels + plane * ADDRESSES, ADDRESSES);
    }
}

static job_work set_up_planes(const bench_job *job)
{
    set_up_vga(NULL);
    source = noise_surface(job->w, job->h);
    job_work planes = page_work(&page, 1);
    planes.plain = planes_plain;
    planes.ours = planes_ours;
    planes.pixels = PAGE_W * PAGE_H;
    planes.limit = LIMIT_MEMCPY;
    return planes;
}

static int tile_address(int tile, int y)
{
    return (points[tile].y + y) * PITCH + points[tile].x / PLANES;
}

static void latches_plain(void)
{
    for (int tile = 0; tile < POSITION_COUNT; tile++)
        for (int y = 0; y < source.h; y++)
            for (int x = 0; x < source.w; x++)
                page.pixels[tile_address(tile, y) * PLANES + x] = source.pixels[y * PAGE_W + x];
}

static void latches_ours(void)
{
    for (int tile = 0; tile < POSITION_COUNT; tile++)
        for (int y = 0; y < source.h; y++)
            kvga_vram_copy(vga, tile_address(tile, y), ADDRESSES + y * PITCH, source.w / PLANES);
}

static job_work set_up_latches(const bench_job *job)
{
    set_up_vga(NULL);
    kvga_surface store = kvga_vga_page(vga, 1);
    kvga_surface noise = noise_surface(job->w, job->h);
    kvga_blit(&store, 0, 0, &noise, KVGA_BLIT_COPY);
    source = kvga_surface_view(&store, (kvga_rect){ 0, 0, job->w, job->h });
    points = random_positions(&page, job->w, job->h, POSITION_COUNT);
    for (int i = 0; i < POSITION_COUNT; i++)
        points[i] = (kvga_point){ kv_clamp(points[i].x, 0, PAGE_W - job->w),
                                  kv_clamp(points[i].y, 0, PAGE_H - job->h) };
    kvga_outw(vga, KVGA_PORT_GRAPHICS, 0x4105);

    job_work latches = page_work(&page, POSITION_COUNT);
    latches.plain = latches_plain;
    latches.ours = latches_ours;
    latches.pixels = POSITION_COUNT * job->w * job->h;
    latches.limit = LIMIT_MEMCPY;
    return latches;
}

static void scan_plain(void)
{
    for (int y = 0; y < PAGE_H; y++)
        memcpy(kvga_surface_row(&page, y), kvga_surface_row(&source, y) + SCROLL_X, PAGE_W);
}

static void scan_ours(void)
{
    kvga_vga_scan(vga, &page);
}

static job_work set_up_scan(const bench_job *job)
{
    set_up_vga(&(kvga_mode){ .virtual_w = job->w });
    kvga_surface noise = noise_surface(job->w, job->h);
    source = page;
    kvga_blit(&source, 0, 0, &noise, KVGA_BLIT_COPY);
    kvga_vga_set_scroll(vga, SCROLL_X, 0);
    page = blank_surface(PAGE_W, PAGE_H);

    job_work scan = page_work(&page, 1);
    scan.plain = scan_plain;
    scan.ours = scan_ours;
    scan.pixels = PAGE_W * PAGE_H;
    scan.limit = LIMIT_MEMCPY;
    return scan;
}

static const uint8_t ega_colors[] = { 0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63 };

static void planar_plain(void)
{
    const uint8_t *memory = source.pixels;
    uint8_t *pixels = page.pixels;
    for (int i = 0, count = page.w * page.h; i < count; i++) {
        int color = 0;
        for (int plane = 0; plane < PLANES; plane++)
            color |= (memory[i / 8 * PLANES + plane] >> (7 - i % 8) & 1) << plane;
        pixels[i] = ega_colors[color];
    }
}

/* A page of the default mode starts at the start of memory, which mode 12h then keeps. */
static job_work set_up_planar(const bench_job *job)
{
    enum { MODE_12H_KEEPING_MEMORY = 0x92 };
    set_up_vga(NULL);
    source = page;
    memcpy(source.pixels, noise_surface(job->w / 2, job->h).pixels, job->w / 2 * job->h);
    require(kvga_vga_set_bios_mode(vga, MODE_12H_KEEPING_MEMORY, NULL), "mode 12h");
    page = blank_surface(job->w, job->h);

    job_work planar = page_work(&page, 1);
    planar.plain = planar_plain;
    planar.ours = scan_ours;
    planar.pixels = job->w * job->h;
    planar.limit = LIMIT_MEMCPY;
    return planar;
}

const bench_job vga_jobs[] = {
    { "vga_planes", set_up_planes, PAGE_W, PAGE_H },
    { "vga_latch16", set_up_latches, TILE, TILE },
    { "vga_latch128", set_up_latches, 8 * TILE, TILE },
    { "vga_scan", set_up_scan, WIDE, PAGE_H },
    { "vga_planar", set_up_planar, 640, 480 },
    { 0 },
};
