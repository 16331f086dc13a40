/* Loading a picture by its path. The file is in memory, so no disk is timed. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/formats/samples.h"
#include "tests/peers/views.h"

static kvga_surface source, page;
static char path[32];
static BITMAP *(*allegro_loader)(const char *path, RGB *palette);

/* Only the middle row is copied out to be checked, so that the time is the loading's. */
static void keep_row(const uint8_t *row)
{
    memcpy(page.pixels, row, page.w);
}

static void load_plain(void)
{
    keep_row(kvga_surface_row(&source, source.h / 2));
}

static void load_ours(void)
{
    kvga_asset *asset = kvga_asset_load(path, NULL, NULL);
    require(asset, "an asset");
    keep_row(kvga_surface_row(asset->pictures, source.h / 2));
    kvga_asset_destroy(asset);
}

static void load_allegro(void)
{
    PALETTE palette;
    BITMAP *bitmap = allegro_loader(path, palette);
    require(bitmap, "Allegro's bitmap");
    keep_row(bitmap->line[source.h / 2]);
    destroy_bitmap(bitmap);
}

static void load_sdl(void)
{
    SDL_Surface *surface = SDL_LoadBMP(path);
    require(surface, "SDL's surface");
    keep_row((uint8_t *)surface->pixels + source.h / 2 * surface->pitch);
    SDL_FreeSurface(surface);
}

/* Short runs and lone pixels, as in drawn art. */
static void paint_source(int w, int h)
{
    source = noise_surface(w, h);
    for (size_t i = 1; i < (size_t)w * h; i++) {
        if (workload_random(0, 2) > 0)
            source.pixels[i] = source.pixels[i - 1];
    }
}

static job_work load(const bench_job *job)
{
    paint_source(job->w, job->h);
    page = blank_surface(job->w, 1);

    bool is_bmp = job->variant == KVGA_FILE_BMP, is_pcx = job->variant == KVGA_FILE_PCX;
    allegro_loader = is_bmp ? load_bmp : is_pcx ? load_pcx : load_lbm;
    kv_buffer file = (is_bmp ? sample_bmp : is_pcx ? sample_pcx : sample_ilbm)(&source);
    int fd = memfd_create("picture", 0);
    require(write(fd, file.data, file.size) == (ssize_t)file.size, "the picture's file");
    free(file.data);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);

    job_work work = page_work(&page, 1);
    work.definition = load_plain;
    work.ours = load_ours;
    return work;
}

static void loaders(candidate *peers)
{
    allegro_view(&page); /* That starts Allegro. */
    peers[0] = (candidate){ "Allegro", load_allegro };
    if (allegro_loader == load_bmp)
        peers[1] = (candidate){ "SDL2", load_sdl };
}

/* A plain BMP is only copied, so memory bounds everyone. */
const bench_row format_rows[] = {
    { "load_bmp_320x200", loaders, { NULL, load, 320, 200, KVGA_FILE_BMP } },
    { "load_bmp_2048x2048", loaders, { NULL, load, 2048, 2048, KVGA_FILE_BMP } },
    { "load_pcx_320x200", loaders, { NULL, load, 320, 200, KVGA_FILE_PCX } },
    { "load_pcx_2048x2048", loaders, { NULL, load, 2048, 2048, KVGA_FILE_PCX } },
    { "load_ilbm_320x200", loaders, { NULL, load, 320, 200, KVGA_FILE_LBM } },
    { "load_ilbm_2048x2048", loaders, { NULL, load, 2048, 2048, KVGA_FILE_LBM } },
    { 0 },
};
