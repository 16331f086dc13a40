#include "tests/tiled/fixture.h"

#include <stdio.h>
#include <stdlib.h>

kvga_map_file files[MAX_FILES + 1];
int file_count;
kvga_map_desc desc;
kvga_map *map;
kvga_error failure;
char warning[sizeof failure.message];

static void note_warning(void *user, kvga_log_level level, const char *message)
{
    (void)user, (void)level;
    snprintf(warning, sizeof warning, "%s", message);
}

void add_text(const char *path, const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    files[file_count++] = (kvga_map_file){ path, copy, strlen(text) };
}

void add_picture(const char *path, const char *letters, int w)
{
    kvga_map_file *file = &files[file_count++];
    file->path = path;
    file->data = letter_picture(letters, w, &file->size);
    ck_assert_ptr_nonnull(file->data);
}

void add_row(const char *path, const kvga_argb *colors, int count)
{
    uint8_t pixels[KVGA_COLORS];
    kvga_asset row = { .pictures = &(kvga_surface){ pixels, count, 1 },
                       .count = 1,
                       .color_count = count };
    for (int i = 0; i < count; i++) {
        pixels[i] = (uint8_t)i;
        row.palette.colors[i] = colors[i] & 0xffffff;
        row.transparency[i] = (uint8_t)(~colors[i] >> 24);
    }
    kvga_map_file *file = &files[file_count++];
    file->path = path;
    file->data = kvga_asset_encode(&row, "", KVGA_FILE_PNG, &file->size, NULL);
}

void set_up(void)
{
    desc = (kvga_map_desc){ .palette = grey_palette(), .logger = { note_warning } };
    *warning = '\0';
    add_picture("art/sheet.png", "abefcdgh", 4);
}

void tear_down(void)
{
    kvga_map_destroy(map);
    map = NULL;
    while (file_count > 0) {
        free((void *)files[--file_count].data);
        files[file_count] = (kvga_map_file){ 0 };
    }
}

bool try_load(const char *text)
{
    add_text("maps/m", text);
    map = kvga_map_decode("maps/m", kvga_map_read_embedded, files, &desc, &failure);
    return map != NULL;
}

void load(const char *text)
{
    ck_assert_msg(try_load(text), "%s", failure.message);
}

void assert_drawn(const char *expected)
{
    char pixels[64] = "";
    memset(pixels, '.', strlen(expected));
    kvga_surface target = { (uint8_t *)pixels, 4, (int)strlen(expected) / 4 };
    kvga_map_draw(map, &target, map->bounds.x, map->bounds.y);
    ck_assert_str_eq(pixels, expected);
}

void assert_shown(kvga_point camera, uint32_t ticks, const char *expected)
{
    kvga_engine *engine = kvga_engine_create(NULL);
    *kvga_engine_scene(engine) = (kvga_scene){ .camera = camera, .ticks = ticks };
    kvga_map_show(map, kvga_engine_scene(engine), 4, 1);
    char pixels[] = "....";
    kvga_engine_draw(engine, &(kvga_surface){ (uint8_t *)pixels, 4, 1 }, (kvga_raster){ 0 });
    kvga_engine_destroy(engine);
    ck_assert_str_eq(pixels, expected);
}
