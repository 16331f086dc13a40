/* What the sample files lack: tags of each direction, slices, groups, and damage. */
#include "tests/formats/checks.h"

enum { LAYER = 0x2004, CEL = 0x2005, TAGS = 0x2018, SLICE = 0x2022 };
enum { VISIBLE = 1, REFERENCE = 64, GROUP = 1, MULTIPLY = 1, FULL = 255 };
#define RED 0xff0000ffu /* As the file's bytes, read as a word. */
#define BLUE 0xffff0000u

/* A sprite of 2x1 pixels in true colour. Sizes and counts are kept up as it grows. */
typedef struct sprite_file {
    kv_buffer bytes;
    size_t frame;
} sprite_file;

static void add_words(kv_buffer *out, const int *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        kv_buffer_add_le16(out, (uint16_t)words[i]);
}

#define ADD_WORDS(out, ...)                                                                        \
    add_words(out, (int[]){ __VA_ARGS__ }, KV_COUNT(((int[]){ __VA_ARGS__ })))

static void begin_frame(sprite_file *file, int delay_ms)
{
    if (file->bytes.size == 0) {
        ADD_WORDS(&file->bytes, 0, 0, 0xa5e0, 0, 2, 1, 32, 3);
        kv_buffer_add_zeros(&file->bytes, 128 - file->bytes.size);
    }
    file->bytes.data[6]++;
    file->frame = file->bytes.size;
    ADD_WORDS(&file->bytes, 16, 0, 0xf1fa, 0, delay_ms, 0, 0, 0);
}

static void append_chunk(sprite_file *file, int type, kv_buffer data)
{
    ADD_WORDS(&file->bytes, (int)data.size + 6, 0, type);
    kv_buffer_add(&file->bytes, data.data, data.size);
    free(data.data);
    uint8_t *frame = file->bytes.data + file->frame;
    size_t size = file->bytes.size - file->frame;
    frame[0] = (uint8_t)size;
    frame[1] = (uint8_t)(size >> 8);
    frame[6]++;
}

static void add_layer(sprite_file *file, int flags, int type, int depth, int mode, int opacity)
{
    kv_buffer data = { 0 };
    ADD_WORDS(&data, flags, type, depth, 0, 0, mode, opacity, 0, 0);
    append_chunk(file, LAYER, data);
}

static kv_buffer cel_header(int layer, int x, int kind, int lift)
{
    kv_buffer data = { 0 };
    ADD_WORDS(&data, layer, x, 0);
    kv_buffer_add_byte(&data, FULL);
    ADD_WORDS(&data, kind, lift);
    kv_buffer_add_zeros(&data, 5);
    return data;
}

static void add_dot(sprite_file *file, int layer, int x, int lift, uint32_t color)
{
    kv_buffer data = cel_header(layer, x, 0, lift);
    ADD_WORDS(&data, 1, 1);
    kv_buffer_add_le32(&data, color);
    append_chunk(file, CEL, data);
}

static void add_link(sprite_file *file, int layer, int frame)
{
    kv_buffer data = cel_header(layer, 0, 1, 0);
    ADD_WORDS(&data, frame);
    append_chunk(file, CEL, data);
}

static void add_tag(kv_buffer *data, const char *name, int first, int last, int direction,
                    int passes)
{
    ADD_WORDS(data, first, last);
    kv_buffer_add_byte(data, direction);
    ADD_WORDS(data, passes, 0, 0, 0, 0, 0, (int)strlen(name));
    kv_buffer_add(data, name, strlen(name));
}

/* Four frames of 25, 25, 50 and 100 ms. */
static kv_buffer marked_sprite(void)
{
    sprite_file file = { 0 };
    begin_frame(&file, 25);
    add_layer(&file, VISIBLE, 0, 0, 0, FULL);
    add_dot(&file, 0, 1, 0, RED);

    kv_buffer tags = { 0 }, slice = { 0 };
    ADD_WORDS(&tags, 5, 0, 0, 0, 0);
    add_tag(&tags, "walk", 0, 2, 0, 0);
    add_tag(&tags, "back", 1, 3, 1, 1);
    add_tag(&tags, "sway", 0, 3, 2, 0);
    add_tag(&tags, "nod", 1, 3, 3, 2);
    add_tag(&tags, "stale", 3, 9, 2, 0);
    append_chunk(&file, TAGS, tags);
    ADD_WORDS(&slice, 2, 0, 2, 0, 0, 0, 4);
    ADD_BYTES(&slice, "feet");
    ADD_WORDS(&slice, 1, 0, -1, -1, 0, 0, 2, 0, 1, 0, 7, 0, 8, 0);
    ADD_WORDS(&slice, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    append_chunk(&file, SLICE, slice);

    begin_frame(&file, 25);
    begin_frame(&file, 50);
    add_link(&file, 0, 0);
    begin_frame(&file, 0);
    return file.bytes;
}

static void assert_tag(const kvga_asset *asset, const char *name, const char *pictures, bool once)
{
    const kvga_animation *animation = kvga_asset_animation(asset, name);
    ck_assert_int_eq(animation->count, strlen(pictures));
    ck_assert_int_eq(animation->once, once);
    for (int i = 0; i < animation->count; i++) {
        ck_assert_ptr_eq(animation->frames[i].pixels, asset->pictures[pictures[i] - '0'].pixels);
        ck_assert_int_eq(animation->frames[i].key, asset->pictures[0].key);
    }
}

START_TEST(tags_become_animations)
{
    kv_buffer file = marked_sprite();
    assert_cuts_fail(file, 0);
    kvga_asset *asset = must_decode(file, &(kvga_asset_desc){ .tick_rate_mhz = _i * 120000 });
    ASSERT_PIXELS(asset, 0, 1, 0, 0, 0, 1, 0, 0);
    assert_tag(asset, "walk", "012", false);
    assert_tag(asset, "back", "321", true);
    assert_tag(asset, "sway", "012321", false);
    assert_tag(asset, "nod", "32123", true);
    assert_tag(asset, "stale", "3", false);
    assert_tag(asset, NULL, "0123", false);
    ck_assert_ptr_null(kvga_asset_animation(asset, "run"));

    const int ticks[2][4] = { { 2, 1, 3, 6 }, { 3, 3, 6, 12 } };
    ck_assert_mem_eq(kvga_asset_animation(asset, NULL)->ticks_by_frame, ticks[_i], sizeof *ticks);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(animations_follow_a_change_of_key)
{
    const kvga_palette red_first = { { 0xff0000, 0x0000ff } };
    kvga_asset *asset =
        must_decode(marked_sprite(), &(kvga_asset_desc){ .palette = &red_first, .color_count = 2 });
    ck_assert_int_eq(asset->pictures[0].key, 1);
    assert_tag(asset, "sway", "012321", false);
    ck_assert(kvga_asset_share(asset, &(kvga_palette){ 0 }, &(int){ 0 }, NULL));
    ck_assert_int_eq(asset->pictures[0].key, 0);
    assert_tag(asset, "sway", "012321", false);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_slice_holds_until_its_next_key)
{
    kvga_asset *asset = must_decode(marked_sprite(), NULL);
    ck_assert_ptr_null(kvga_asset_slice(asset, "feet", 0));
    const kvga_slice *feet = kvga_asset_slice(asset, "feet", 2);
    ck_assert_mem_eq(&feet->area, (&(kvga_rect){ -1, 0, 2, 1 }), sizeof feet->area);
    ck_assert(feet->pivot.x == 7 && feet->pivot.y == 8);
    ck_assert_ptr_null(kvga_asset_slice(asset, "feet", 3));
    ck_assert_ptr_null(kvga_asset_slice(asset, "head", 2));
    kvga_asset_destroy(asset);
}
END_TEST

static void assert_colors(sprite_file file, kvga_argb left, kvga_argb right)
{
    kvga_asset *asset = must_decode(file.bytes, NULL);
    ck_assert_uint_eq(asset->true_colors[0], left);
    ck_assert_uint_eq(asset->true_colors[1], right);
    kvga_asset_destroy(asset);
}

START_TEST(hidden_groups_and_reference_layers_are_left_out)
{
    sprite_file file = { 0 };
    begin_frame(&file, 100);
    add_layer(&file, 0, GROUP, 0, 0, FULL);
    add_layer(&file, VISIBLE, 0, 1, 0, FULL);
    add_layer(&file, VISIBLE, 0, 0, 0, FULL);
    add_layer(&file, VISIBLE | REFERENCE, 0, 0, 0, FULL);
    add_dot(&file, 1, 0, 0, RED);
    add_dot(&file, 2, 1, 0, RED);
    add_dot(&file, 3, 1, 0, BLUE);
    assert_colors(file, 0, 0xffff0000);
}
END_TEST

START_TEST(a_cel_can_be_lifted_over_the_next_layer)
{
    sprite_file file = { 0 };
    begin_frame(&file, 100);
    add_layer(&file, VISIBLE, 0, 0, 0, FULL);
    add_layer(&file, VISIBLE, 0, 0, 0, FULL);
    add_dot(&file, 1, 0, 0, BLUE);
    add_dot(&file, 0, 0, _i, RED);
    assert_colors(file, _i ? 0xffff0000 : 0xff0000ff, 0);
}
END_TEST

START_TEST(a_faint_group_fades_as_one)
{
    sprite_file file = { 0 };
    begin_frame(&file, 100);
    add_layer(&file, VISIBLE, GROUP, 0, 0, 200);
    add_layer(&file, VISIBLE, 0, 1, 0, FULL);
    add_layer(&file, VISIBLE, 0, 1, 0, FULL);
    add_layer(&file, VISIBLE, 0, 0, MULTIPLY, FULL);
    add_dot(&file, 1, 0, 0, RED);
    add_dot(&file, 2, 0, 0, BLUE);
    add_dot(&file, 3, 1, 0, RED);
    assert_colors(file, 0xc80000ff, 0xffff0000);
}
END_TEST

START_TEST(what_is_wrong_is_named)
{
    sprite_file file = { 0 };
    begin_frame(&file, 100);
    add_layer(&file, VISIBLE, 0, _i == 0, _i == 1 ? 40 : 0, FULL);
    if (_i == 2)
        add_dot(&file, 1, 0, 0, RED);
    add_link(&file, 0, 0);
    static const char *const causes[] = { "a group that is missing", "blend mode 40",
                                          "frame 1: a cel is on a layer", "linked" };
    must_refuse(file.bytes, _i == 1 ? KVGA_ERROR_UNSUPPORTED : KVGA_ERROR_FORMAT, causes[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, tags_become_animations, 0, 2);
    tcase_add_test(tests, animations_follow_a_change_of_key);
    tcase_add_test(tests, a_slice_holds_until_its_next_key);
    tcase_add_test(tests, hidden_groups_and_reference_layers_are_left_out);
    tcase_add_loop_test(tests, a_cel_can_be_lifted_over_the_next_layer, 0, 2);
    tcase_add_test(tests, a_faint_group_fades_as_one);
    tcase_add_loop_test(tests, what_is_wrong_is_named, 0, 4);
}
