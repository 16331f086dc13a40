/* What a large map takes while it loads, for each kind of thing that maps are full of. */
#include <kmsvga/map.h>

#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/buffer.h"
#include "tests/support/suite.h"

enum { ITEMS = 100000, MEGABYTE = 1 << 20 };

/* Each has a GID that is in no tileset, and the warning of that comes when all has been read. */
#define JSON "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":["
#define JSON_OBJECTS JSON "{\"type\":\"objectgroup\",\"objects\":[{\"gid\":9"
#define TMX "<map width='1' height='1' tilewidth='8' tileheight='8'>"
#define TMX_OBJECTS TMX "<objectgroup><object gid='9'"

static const struct {
    const char *start, *item, *end;
} maps[] = {
    { JSON "{\"type\":\"tilelayer\",\"width\":1000,\"height\":400,\"data\":[9,0,0,0", ",0,0,0,0",
      "]}]}" },
    { JSON_OBJECTS,
      "},{\"height\":0,\"id\":1,\"name\":\"a\",\"rotation\":0,\"type\":\"b\",\"visible\":true,"
      "\"width\":0,\"x\":0,\"y\":0",
      "}]}]}" },
    { JSON_OBJECTS ",\"polygon\":[{}", ",{\"x\":1,\"y\":2}", "]}]}]}" },
    { JSON_OBJECTS ",\"properties\":[{}", ",{\"name\":\"a\",\"type\":\"int\",\"value\":1}",
      "]}]}]}" },
    { TMX "<layer width='1000' height='100'><data><tile gid='9'/>", "<tile/>",
      "</data></layer></map>" },
    { TMX_OBJECTS "/>", "\n  <object id='12345' x='1024' y='768'/>", "</objectgroup></map>" },
    { TMX_OBJECTS "/>", "\n  <object id='1' template='t.tx' x='1' y='7'/>",
      "</objectgroup></map>" },
    { TMX_OBJECTS "><polygon points='", "1,2 ", "'/></object></objectgroup></map>" },
    { TMX_OBJECTS "><properties>", "<property name='a' value='1'/>",
      "</properties></object></objectgroup></map>" },
};

static size_t in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void note_use(void *used, kvga_log_level level, const char *message)
{
    (void)level, (void)message;
    *(size_t *)used = in_use();
}

static kv_buffer make_map(int kind)
{
    kv_buffer text = { 0 };
    kv_buffer_print(&text, "%s", maps[kind].start);
    for (int i = 1; i < ITEMS; i++)
        kv_buffer_add(&text, maps[kind].item, strlen(maps[kind].item));
    kv_buffer_print(&text, "%s", maps[kind].end);
    return text;
}

static kvga_map *decode(kv_buffer text, size_t *used, kvga_error *error)
{
    static const char template[] = "<template><object><properties><property name='a'/>"
                                   "<property name='b'/></properties></object></template>";
    kvga_map_file files[] = { { "m", text.data, text.size },
                              { "t.tx", template, sizeof template - 1 },
                              { NULL } };
    kvga_map_desc desc = { .logger = { note_use, used } };
    return kvga_map_decode("m", kvga_map_read_embedded, files, &desc, error);
}

START_TEST(a_map_takes_at_most_eight_times_its_file)
{
    kv_buffer text = make_map(_i);
    size_t before = in_use(), used = 0;
    kvga_error error;
    kvga_map *map = decode(text, &used, &error);
    ck_assert_msg(map, "%s", error.message);
    ck_assert_uint_gt(used, before);
    ck_assert_uint_le(used - before + text.size, 8 * text.size);
    kvga_map_destroy(map);
    free(text.data);
}
END_TEST

static void limit_memory(bool limited)
{
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = limited ? 1 : limit.rlim_max;
    setrlimit(RLIMIT_DATA, &limit);
}

START_TEST(running_out_of_memory_is_called_that)
{
    kv_buffer text = make_map(_i);
    size_t used;
    kvga_error error;
    limit_memory(true);
    kvga_map *map = decode(text, &used, &error);
    limit_memory(false);
    ck_assert_ptr_null(map);
    assert_error(&error, KVGA_ERROR_MEMORY, "out of memory");
    free(text.data);
}
END_TEST

static bool memory_can_be_measured_and_limited(void)
{
    void *volatile block = malloc(MEGABYTE);
    bool measured = in_use() >= MEGABYTE;
    if (measured) {
        limit_memory(true);
        void *volatile more = malloc(MEGABYTE);
        limit_memory(false);
        measured = !more;
        free(more);
    }
    free(block);
    return measured;
}

void add_tests(TCase *tests)
{
    if (!memory_can_be_measured_and_limited())
        skip_suite("a sanitizer or an emulator stands between the program and its memory");
    tcase_add_loop_test(tests, a_map_takes_at_most_eight_times_its_file, 0, KV_COUNT(maps));
    tcase_add_loop_test(tests, running_out_of_memory_is_called_that, 0, KV_COUNT(maps));
}
