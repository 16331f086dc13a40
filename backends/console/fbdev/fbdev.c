/* A screen on a frame buffer device, in whatever mode it has. */
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "backends/console/fbdev/flipper.h"
#include "backends/console/fbdev/format.h"
#include "backends/console/screen.h"

enum { MAX_PAGES = 2, WIDEN_TO_16_BITS = 0x101 };

typedef struct fbdev {
    kv_screen screen;
    const kv_screen_context *context;
    const char *path;
    int fd;
    kv_fb_mode mode;
    struct fb_var_screeninfo former;
    uint8_t *mapping, *memory;
    size_t mapping_size;
    kv_flipper *flipper;

    int page_count, page;
    kvga_scaler *scalers[MAX_PAGES];
    kvga_rgb *shadows[MAX_PAGES]; /* Where the scalers draw, if not in the pages themselves. */
    kvga_pixel_format frames;     /* What the scalers were made for. */
    kvga_palette palette;         /* The hardware's, if `palette_loaded`. */
    bool palette_loaded;
} fbdev;

/* A single page is wherever the console has panned to. */
static uint32_t first_row(const fbdev *self, int page)
{
    return self->page_count > 1 ? (uint32_t)page * self->mode.var.yres : self->mode.var.yoffset;
}

static uint8_t *page_pixels(const fbdev *self, int page)
{
    return self->memory + (size_t)first_row(self, page) * self->mode.fix.line_length +
           (size_t)self->mode.var.xoffset * (size_t)self->mode.format.bytes;
}

static void drop_scalers(fbdev *self)
{
    for (int page = 0; page < MAX_PAGES; page++) {
        kvga_scaler_destroy(self->scalers[page]);
        free(self->shadows[page]);
        self->scalers[page] = NULL;
        self->shadows[page] = NULL;
    }
}

static bool make_scaler(fbdev *self, int page, kvga_error *error)
{
    kvga_buffer buffer = { page_pixels(self, page), (int)self->mode.var.xres,
                           (int)self->mode.var.yres, (ptrdiff_t)self->mode.fix.line_length };
    if (!kv_fb_format_is_direct(&self->mode.format, self->frames, &buffer.format)) {
        self->shadows[page] = kv_allocate((size_t)buffer.w * buffer.h, sizeof(kvga_rgb), error);
        if (!self->shadows[page])
            return false;
        buffer = (kvga_buffer){ self->shadows[page], buffer.w, buffer.h };
    }
    self->scalers[page] = kvga_scaler_create(&buffer, &self->context->settings.layout, error);
    return self->scalers[page];
}

static bool draw_page(fbdev *self, int page, const kvga_frame *frame, kvga_error *error)
{
    kvga_rect damage;
    if ((!self->scalers[page] && !make_scaler(self, page, error)) ||
        !kvga_scaler_draw(self->scalers[page], frame, &damage, error))
        return false;
    for (int y = damage.y; self->shadows[page] && y < damage.y + damage.h; y++) {
        uint8_t *to = page_pixels(self, page) + (size_t)y * self->mode.fix.line_length;
        const kvga_rgb *from = self->shadows[page] + (size_t)y * self->mode.var.xres;
        kv_fb_format_pack(&self->mode.format, to + damage.x * self->mode.format.bytes,
                          from + damage.x, damage.w);
    }
    return true;
}

static bool load_palette(fbdev *self, const kvga_frame *frame, kvga_error *error)
{
    kvga_palette palette;
    if (frame->format == KVGA_PIXEL_INDEXED)
        palette = *frame->palette;
    else
        kv_fb_format_fixed_palette(&self->mode.format, &palette);
    if (self->palette_loaded && memcmp(&palette, &self->palette, sizeof palette) == 0)
        return true;
    self->palette = palette;
    self->palette_loaded = true;

    uint16_t red[KVGA_COLORS];
    uint16_t green[KVGA_COLORS];
    uint16_t blue[KVGA_COLORS];
    for (int i = 0; i < KVGA_COLORS; i++) {
        red[i] = (uint8_t)(palette.colors[i] >> 16) * WIDEN_TO_16_BITS;
        green[i] = (uint8_t)(palette.colors[i] >> 8) * WIDEN_TO_16_BITS;
        blue[i] = (uint8_t)palette.colors[i] * WIDEN_TO_16_BITS;
    }
    if (ioctl(self->fd, FBIOPUTCMAP, &(struct fb_cmap){ 0, KVGA_COLORS, red, green, blue }) < 0)
        return kv_fail_errno(error, "cannot set the palette of %s", self->path);
    return true;
}

static bool fbdev_present(kv_screen *screen, const kvga_frame *frame, kvga_error *error)
{
    fbdev *self = (fbdev *)screen;
    if (frame->format != self->frames)
        drop_scalers(self);
    self->frames = frame->format;
    self->page = (self->page + 1) % self->page_count;
    if (!draw_page(self, self->page, frame, error) ||
        (self->mode.format.has_palette && !load_palette(self, frame, error)))
        return false;

    self->context->status->view = kv_view_of(&self->context->settings.layout, frame,
                                             (int)self->mode.var.xres, (int)self->mode.var.yres);

    struct fb_var_screeninfo view = self->mode.var;
    view.yoffset = first_row(self, self->page);
    kv_flipper_start(self->flipper, self->page_count > 1 ? &view : NULL);
    self->context->status->flip_pending = true;
    return true;
}

static bool fbdev_dispatch(kv_screen *screen, kvga_error *error)
{
    (void)error;
    fbdev *self = (fbdev *)screen;
    if (!kv_flipper_finish(self->flipper, self->context->status)) {
        /* Panning has stopped working, so keep to the page that is on show. */
        self->mode.var.yoffset = first_row(self, (self->page + 1) % self->page_count);
        self->page_count = 1;
        drop_scalers(self);
    }
    return true;
}

/* When a KMS driver takes over from the firmware's frame buffer, every call on that one fails. */
static bool fbdev_check(kv_screen *screen, bool changed, kvga_error *error)
{
    fbdev *self = (fbdev *)screen;
    struct fb_var_screeninfo now;
    if (ioctl(self->fd, FBIOGET_VSCREENINFO, &now) < 0)
        return kv_fail_errno(error, "%s", self->path);
    if (now.xres != self->mode.var.xres || now.yres != self->mode.var.yres ||
        now.bits_per_pixel != self->mode.var.bits_per_pixel)
        return kv_fail(error, KVGA_ERROR_IO, "the mode of %s has changed", self->path);
    if (changed) {
        drop_scalers(self);
        self->palette_loaded = false;
    }
    return true;
}

static void fbdev_restyle(kv_screen *screen)
{
    drop_scalers((fbdev *)screen);
}

/* A frame buffer has no master: whoever draws last is seen. */
static bool fbdev_lend(kv_screen *screen, bool lent, kvga_error *error)
{
    (void)screen;
    (void)lent;
    (void)error;
    return true;
}

static void fbdev_close(kv_screen *screen)
{
    fbdev *self = (fbdev *)screen;
    kv_flipper_destroy(self->flipper);
    drop_scalers(self);
    if (self->mapping)
        munmap(self->mapping, self->mapping_size);
    if (self->page_count > 1 || self->mode.var.yres_virtual != self->former.yres_virtual)
        ioctl(self->fd, FBIOPUT_VSCREENINFO, &self->former);
    if (self->fd >= 0)
        close(self->fd);
    free(self);
}

/* Drivers with no real vsync often accept a pan and go on showing the first page. */
static bool find_second_page(fbdev *self, kvga_error *error)
{
    if (!kv_flipper_has_vsync(self->flipper))
        return true;
    struct fb_var_screeninfo taller = self->mode.var;
    taller.yres_virtual = self->mode.var.yres * MAX_PAGES;
    /* This may succeed and change nothing. */
    if (self->mode.var.yres_virtual < taller.yres_virtual)
        ioctl(self->fd, FBIOPUT_VSCREENINFO, &taller);
    if (!kv_fb_mode_read(&self->mode, self->fd, self->path, error))
        return false;
    uint32_t rows = self->mode.var.yres * MAX_PAGES;
    if (self->mode.fix.ypanstep && self->mode.var.yres % self->mode.fix.ypanstep == 0 &&
        self->mode.var.yres_virtual >= rows && kv_fb_mode_has_rows(&self->mode, rows))
        self->page_count = MAX_PAGES;
    return true;
}

/* The mapping starts on a page boundary, which the frame buffer need not. */
static bool map_memory(fbdev *self, kvga_error *error)
{
    size_t skipped = self->mode.fix.smem_start % (size_t)sysconf(_SC_PAGESIZE);
    self->mapping_size = skipped + self->mode.fix.smem_len;
    self->mapping = kv_map_video_memory(self->fd, 0, self->mapping_size, error);
    if (!self->mapping)
        return kv_fail_in(error, "%s", self->path);
    self->memory = self->mapping + skipped;
    return true;
}

static bool open_device(fbdev *self, kvga_error *error)
{
    self->fd = kv_open_video_node(self->path, error);
    if (self->fd < 0)
        return false;
    bool usable = kv_fb_mode_read(&self->mode, self->fd, self->path, error);
    self->former = self->mode.var;
    if (!usable)
        return false;
    self->flipper = kv_flipper_create(self->fd, error);
    return self->flipper && find_second_page(self, error) && map_memory(self, error);
}

kv_screen *kv_fbdev_open(kv_screen_context *context, kvga_error *error)
{
    static const kv_screen_ops ops = {
        .present = fbdev_present,
        .dispatch = fbdev_dispatch,
        .check = fbdev_check,
        .restyle = fbdev_restyle,
        .lend = fbdev_lend,
        .close = fbdev_close,
    };
    fbdev *self = kv_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->screen.ops = &ops;
    self->context = context;
    self->path = context->settings.fbdev[0] ? context->settings.fbdev : "/dev/fb0";
    self->page_count = 1;
    if (!open_device(self, error)) {
        fbdev_close(&self->screen);
        return NULL;
    }
    self->screen.fd = kv_flipper_fd(self->flipper);
    context->status->backend = KV_BACKEND_FBDEV;
    context->status->w = (int)self->mode.var.xres;
    context->status->h = (int)self->mode.var.yres;
    context->status->aspect = 0;
    kv_log(context->logger, KVGA_LOG_INFO, "%s at %ux%u, %u bits: %s", self->path,
           self->mode.var.xres, self->mode.var.yres, self->mode.var.bits_per_pixel,
           self->page_count > 1 ? "two pages, flipped at vsync" : "one page, so it may tear");
    return &self->screen;
}
