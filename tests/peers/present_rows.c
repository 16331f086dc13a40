/* Scan-out: an indexed frame to a display buffer. No peer does all of it, so each is a chain. */
#include <libyuv.h>
#include <pixman.h>

#include "tests/peers/views.h"
#include "tools/bench/jobs/present.h"

/* Libraries differ by up to a source pixel over where a square's edge falls. */
static const leeway edge_leeway = { .share = 2.0 / PATCH };

static SDL_Surface *sdl_frames[2];

/* What the peers' chains pass along. */
static kvga_buffer buffer, expanded, upright, packed, widened, prescaled, unpacked;
static kvga_surface turned_indices;
static SDL_Surface *sdl_turned_indices, *sdl_expanded, *sdl_packed, *sdl_buffer;
static pixman_image_t *pixman_upright, *pixman_packed, *pixman_source, *pixman_buffer;

static SDL_Surface *sdl_wrap(kvga_buffer image)
{
    Uint32 format =
        image.format == KVGA_BUFFER_RGB565 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_XRGB8888;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        image.pixels, image.w, image.h, SDL_BITSPERPIXEL(format), (int)image.stride, format);
    require(surface, "an SDL surface");
    return surface;
}

static pixman_image_t *pixman_wrap(kvga_buffer image)
{
    pixman_format_code_t format =
        image.format == KVGA_BUFFER_RGB565 ? PIXMAN_r5g6b5 : PIXMAN_x8r8g8b8;
    pixman_image_t *wrapped =
        pixman_image_create_bits(format, image.w, image.h, image.pixels, (int)image.stride);
    require(wrapped, "a pixman image");
    return wrapped;
}

static void sdl_expand_by_line(SDL_Surface *source, const kvga_frame *frame)
{
    for (size_t i = 0; i < frame->raster.count; i++) {
        const kvga_raster_change *change = &frame->raster.changes[i];
        SDL_Color color = { change->value >> 16, change->value >> 8, change->value,
                            SDL_ALPHA_OPAQUE };
        SDL_SetPaletteColors(source->format->palette, &color, change->index, 1);
        SDL_Rect line = { 0, change->row, frame->w, 1 };
        SDL_BlitSurface(source, &line, sdl_expanded, &line);
    }
}

/* Leaves the next frame in `upright`. */
static void sdl_expand(void)
{
    const kvga_frame *frame = show_next_frame();
    if (frame->raster.count)
        sdl_expand_by_line(sdl_frames[show.turn], frame);
    else
        SDL_BlitSurface(sdl_frames[show.turn], NULL, sdl_expanded, NULL);

    if (show.layout.rotation)
        ARGBRotate(expanded.pixels, (int)expanded.stride, upright.pixels, (int)upright.stride,
                   expanded.w, expanded.h,
                   show.layout.rotation == KVGA_ROTATE_90 ? kRotate90 : kRotate180);
}

static void yuv_widen(kvga_buffer to)
{
    const kvga_frame *frame = show_next_frame();
    RGB565ToARGB(frame->pixels, frame->w * 2, to.pixels, (int)to.stride, frame->w, frame->h);
}

static void yuv_scale(kvga_buffer from, kvga_buffer to, enum FilterMode filter)
{
    if (from.format == KVGA_BUFFER_RGB565)
        ScalePlane_16(from.pixels, from.w, from.w, from.h, to.pixels, to.w, to.w, to.h, filter);
    else
        ARGBScale(from.pixels, (int)from.stride, from.w, from.h, to.pixels, (int)to.stride, to.w,
                  to.h, filter);
}

static void pixman_copy(pixman_image_t *from, pixman_image_t *to)
{
    pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0,
                             pixman_image_get_width(to), pixman_image_get_height(to));
}

/* Leaves the next frame in `packed`, in the buffer's format. */
static void expand_and_pack(void)
{
    if (show.frames->format == KVGA_PIXEL_RGB565 && buffer.format == KVGA_BUFFER_RGB565) {
        show_next_frame();
        SDL_BlitSurface(sdl_frames[show.turn], NULL, sdl_packed, NULL);
        return;
    }
    sdl_expand();
    if (buffer.format == KVGA_BUFFER_RGB565)
        pixman_copy(pixman_upright, pixman_packed);
}

static void nearest_sdl(void)
{
    expand_and_pack();
    SDL_SoftStretch(sdl_packed, NULL, sdl_buffer, NULL);
}

static void nearest_pixman(void)
{
    expand_and_pack();
    pixman_copy(pixman_source, pixman_buffer);
}

static void nearest_yuv(void)
{
    expand_and_pack();
    yuv_scale(packed, buffer, kFilterNone);
}

/* Across and then down, so that the second pass only copies rows. */
static void nearest_separable_yuv(void)
{
    expand_and_pack();
    yuv_scale(packed, widened, kFilterNone);
    yuv_scale(widened, buffer, kFilterNone);
}

/* Each axis is enlarged by a whole factor, and then filtered the rest of the way. */
static void sharp_separable_yuv(void)
{
    if (show.frames->format == KVGA_PIXEL_RGB565)
        yuv_widen(upright);
    else
        sdl_expand();
    kvga_buffer across = { prescaled.pixels, buffer.w / upright.w * upright.w, upright.h };
    across.stride = across.w * (ptrdiff_t)sizeof(uint32_t);
    yuv_scale(upright, across, kFilterNone);
    yuv_scale(across, widened, kFilterBilinear);
    yuv_scale(widened, prescaled, kFilterNone);
    yuv_scale(prescaled, unpacked, kFilterBilinear);
    if (buffer.format == KVGA_BUFFER_RGB565)
        ARGBToRGB565(unpacked.pixels, (int)unpacked.stride, buffer.pixels, (int)buffer.stride,
                     buffer.w, buffer.h);
}

static SDL_Surface *sdl_frame(const kvga_frame *frame)
{
    void *pixels = (void *)frame->pixels;
    if (frame->format == KVGA_PIXEL_INDEXED)
        return sdl_view(&(kvga_surface){ pixels, frame->w, frame->h });
    if (frame->format == KVGA_PIXEL_RGB565)
        return sdl_wrap(
            (kvga_buffer){ pixels, frame->w, frame->h, frame->w * 2, KVGA_BUFFER_RGB565 });

    /* Libraries copy the X byte, where we clear it. */
    for (int i = 0; i < frame->w * frame->h; i++)
        ((uint32_t *)pixels)[i] &= 0xffffff;
    return sdl_wrap((kvga_buffer){ pixels, frame->w, frame->h, frame->w * 4 });
}

static void share_frames(void)
{
    for (size_t i = 0; i < KV_COUNT(sdl_frames); i++)
        sdl_frames[i] = sdl_frame(&show.frames[i]);
    buffer = show.buffer;
}

static void set_up_chains(void)
{
    share_frames();
    int w = show.frames->w, h = show.frames->h;
    bool shallow = buffer.format == KVGA_BUFFER_RGB565;
    bool filtered = show.layout.filter == KVGA_FILTER_SHARP;
    expanded = show_make_buffer(w, h, KVGA_BUFFER_XRGB8888);
    upright = expanded;
    if (show.layout.rotation == KVGA_ROTATE_90)
        upright = show_make_buffer(h, w, expanded.format);
    if (show.layout.rotation == KVGA_ROTATE_180)
        upright = show_make_buffer(w, h, expanded.format);
    packed = shallow ? show_make_buffer(upright.w, upright.h, buffer.format) : upright;
    widened = show_make_buffer(buffer.w, upright.h, filtered ? upright.format : buffer.format);
    prescaled = show_make_buffer(buffer.w, buffer.h / upright.h * upright.h, upright.format);
    unpacked = shallow ? show_make_buffer(buffer.w, buffer.h, upright.format) : buffer;

    sdl_expanded = sdl_wrap(expanded);
    sdl_packed = sdl_wrap(packed);
    sdl_buffer = sdl_wrap(buffer);
    pixman_upright = pixman_wrap(upright);
    pixman_packed = pixman_wrap(packed);
    pixman_source = pixman_wrap(packed);
    pixman_buffer = pixman_wrap(buffer);

    pixman_transform_t scale;
    pixman_transform_init_scale(&scale, pixman_int_to_fixed(packed.w) / buffer.w,
                                pixman_int_to_fixed(packed.h) / buffer.h);
    require(pixman_image_set_transform(pixman_source, &scale), "a pixman transform");
}

static void nearest(candidate *peers)
{
    set_up_chains();
    peers[0] = (candidate){ "SDL2 expand, then libyuv", nearest_yuv, edge_leeway };
    peers[1] = (candidate){ "SDL2 expand, separable libyuv", nearest_separable_yuv, edge_leeway };
    peers[2] = (candidate){ "SDL2 expand, then pixman", nearest_pixman, edge_leeway };
    peers[3] = (candidate){ "SDL2", nearest_sdl, edge_leeway };
}

/* libyuv's filter darkens flat colours a little, which often costs RGB565 a whole level. From
 * RGB565, it also sets the X byte. */
static void sharp(candidate *peers)
{
    set_up_chains();
    bool shallow = buffer.format == KVGA_BUFFER_RGB565 || show.frames->format == KVGA_PIXEL_RGB565;
    leeway darker = { 4, shallow ? 0.5 : edge_leeway.share };
    peers[0] = (candidate){ "SDL2 expand, separable libyuv", sharp_separable_yuv, darker };
}

static void expand(candidate *peers)
{
    share_frames();
    sdl_expanded = sdl_wrap(buffer);
    peers[0] = (candidate){ "SDL2", sdl_expand };
}

static void yuv_widen_frame(void)
{
    yuv_widen(buffer);
}

/* They round differently, and set the X byte. */
static void widen(candidate *peers)
{
    const leeway x_byte = { 4, 0.4 };
    expand(peers);
    peers[0].leeway = x_byte;
    peers[1] = (candidate){ "libyuv", yuv_widen_frame, x_byte };
}

/* Turning the indices moves a quarter of the bytes. */
static void yuv_turn_then_sdl(void)
{
    const kvga_frame *frame = show_next_frame();
    RotatePlane90(frame->pixels, frame->w, turned_indices.pixels, frame->h, frame->w, frame->h);
    SDL_BlitSurface(sdl_turned_indices, NULL, sdl_buffer, NULL);
}

static void turned(candidate *peers)
{
    set_up_chains();
    upright = buffer;
    turned_indices = blank_surface(buffer.w, buffer.h);
    sdl_turned_indices = sdl_view(&turned_indices);
    peers[0] = (candidate){ "SDL2 expand, then libyuv", sdl_expand };
    peers[1] = (candidate){ "libyuv, then SDL2 expand", yuv_turn_then_sdl };
}

const bench_row present_rows[] = {
    { "expand_xrgb", expand },
    { "expand_565", expand },
    { "expand_from_8888", expand },
    { "expand_from_565", widen },
    { "expand_565_to_565", expand },
    { "turned", turned },
    { "plane", nearest },
    { "plane_from_8888", nearest },
    { "plane_565_to_565", nearest },
    { "present_xrgb", nearest },
    { "present_565", nearest },
    { "present_sharp", sharp },
    { "present_sharp_565", sharp },
    { "present_copper", nearest },
    { "present_rotated", nearest },
    { "present_rotated_sharp", sharp },
    { "present_upside_down", sharp },
    { "present_from_565", sharp },
    { "present_from_8888", sharp },
    { "present_565_to_565", nearest },
    { "present_480p", nearest },
    { "present_720p", nearest },
    { "present_4k", nearest },
    { "present_4k_sharp", sharp },
    { "present_360x480", nearest },
    { "present_640x400", nearest },
    { "present_640x400_sharp", sharp },
    { "present_reduced", nearest },
    { 0 },
};
