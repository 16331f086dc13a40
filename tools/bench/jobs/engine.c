/* The sprite engine: whole scenes. */
#include "tools/bench/jobs/engine.h"

#include "base/hash.h"

enum { SMALLEST_TILE = 8, MOST_TILES = SCENERY_W / SMALLEST_TILE * (SCENERY_H / SMALLEST_TILE) };

struct world world;

static int frame;

void world_create(const kvga_surface *field, int count, sprite_set images)
{
    world.engine = kvga_engine_create(NULL);
    require(world.engine, "an engine");
    kvga_scene *scene = world.scene = kvga_engine_scene(world.engine);

    world.pictures[LAYERS] = images;
    scene->sprites = workload_allocate(count * sizeof *scene->sprites);
    scene->sprite_count = count;
    for (int i = 0; i < count; i++) {
        const kvga_surface *image = &images.sprites[i % images.count];
        kvga_point corner = random_position(field, image->w, image->h);
        scene->sprites[i] = (kvga_sprite){ image, .x = corner.x, .y = corner.y, .groups = 1 };
    }
}

/* Fills in the picture's cells, and returns its tiles. A tile that comes again is stored once. */
static sprite_set cut_tiles(const kvga_surface *picture, kvga_cell *cells)
{
    static uint64_t checksums[MOST_TILES];
    kvga_grid grid = { world.tile_size, world.tile_size };
    sprite_set tiles = { workload_allocate(MOST_TILES * sizeof *tiles.sprites) };
    int cell_count = kvga_grid_count(picture, grid);
    for (int i = 0; i < cell_count; i++) {
        kvga_surface view = kvga_grid_cell(picture, grid, i);
        kvga_surface tile = tiles.sprites[tiles.count] = blank_surface(grid.w, grid.h);
        kvga_blit(&tile, 0, 0, &view, KVGA_BLIT_COPY);
        checksums[tiles.count] = kv_fnv1a(tile.pixels, (size_t)grid.w * grid.h);
        int same = 0;
        while (checksums[same] != checksums[tiles.count])
            same++;
        cells[i] = art_coverage(&tile) > 0 ? same : KVGA_CELL_TILE;
        tiles.count += cells[i] == tiles.count;
    }
    return tiles;
}

static kvga_tileset *make_tileset(sprite_set images)
{
    kvga_tile *tiles = workload_allocate(images.count * sizeof *tiles);
    for (int n = 0; n < images.count; n++)
        tiles[n].image = images.sprites[n];
    kvga_tileset_desc desc = { world.tile_size, world.tile_size, .tiles = tiles,
                               .tile_count = images.count };
    kvga_tileset *tileset = kvga_tileset_create(&desc, NULL);
    require(tileset, "a tileset");
    return tileset;
}

void world_add_layer(int index, int map_size)
{
    kvga_surface picture = art_scenery(index);
    kvga_cell pattern[MOST_TILES] = { 0 };
    world.pictures[index] = cut_tiles(&picture, pattern);

    int columns = SCENERY_W / world.tile_size, rows = SCENERY_H / world.tile_size;
    kvga_cell *cells = workload_allocate((size_t)map_size * map_size * sizeof *cells);
    for (int y = 0; y < map_size; y++)
        for (int x = 0; x < map_size; x += columns)
            memcpy(&cells[y * map_size + x], &pattern[y % rows * columns],
                   kv_min(columns, map_size - x) * sizeof *cells);
    kvga_tileset *tileset = make_tileset(world.pictures[index]);
    world.scene->layers[index] =
        (kvga_layer){ tileset, cells, map_size, map_size, KVGA_EDGE_WRAP, KVGA_EDGE_WRAP };
}

void world_rewind(void)
{
    frame = 0;
}

void world_scroll(void)
{
    frame = frame % (1 << 16) + 1;
    world.scene->layers[0].scroll = (kvga_point){ 3 * frame, frame };
    world.scene->layers[1].scroll = (kvga_point){ 5 * frame, 2 * frame };
}

static void our_scene(void)
{
    world_scroll();
    kvga_engine_draw(world.engine, &world.page, (kvga_raster){ 0 });
}

static void plain_picture(int list, int n, int x, int y)
{
    kvga_surface picture = world.pictures[list].sprites[n];
    uint8_t *page = world.page.pixels;
    for (int row = kv_max(-y, 0); row < kv_min(picture.h, PAGE_H - y); row++)
        for (int column = kv_max(-x, 0); column < kv_min(picture.w, PAGE_W - x); column++)
            if (picture.pixels[row * picture.w + column] != picture.key)
                page[(y + row) * PAGE_W + x + column] = picture.pixels[row * picture.w + column];
}

static void plain_scene(void)
{
    world_draw(plain_picture);
}

/* The job's w is the map's size in tiles, its h a tile's size, and its variant the sprites. */
static job_work whole_scene(const bench_job *job)
{
    world.page = blank_surface(PAGE_W, PAGE_H);
    world.tile_size = job->h;
    world_create(&world.page, job->variant, art_sprites());
    for (int i = 0; i < LAYERS; i++)
        world_add_layer(i, job->w);

    job_work work = page_work(&world.page, 1);
    work.reset = world_rewind;
    work.plain = plain_scene;
    work.ours = our_scene;
    work.pixels = PAGE_W * PAGE_H;
    work.limit = LIMIT_MEMCPY;
    return work;
}

const bench_job engine_jobs[] = {
    { "scene32", whole_scene, SMALL_MAP, 16, 32, OWN_SPRITES },
    { "scene256", whole_scene, SMALL_MAP, 16, 256, OWN_SPRITES },
    { "scene4096", whole_scene, SMALL_MAP, 16, 4096 },
    { "scene_tiles8", whole_scene, SMALL_MAP, 8, 32 },
    { "scene_tiles24", whole_scene, SMALL_MAP, 24, 32 },
    { "huge_map", whole_scene, 4096, 16, 32 },
    { 0 },
};
