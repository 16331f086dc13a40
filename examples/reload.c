/* Shows a picture, and shows it afresh whenever it is saved:
 *
 *     KMSVGA_WORKBENCH=yes reload hero.png */
#include <kmsvga/kmsvga.h>

/* A file that will not load leaves the old picture in place. */
static kvga_asset *load(const char *path, kvga_asset *old)
{
    kvga_error error;
    kvga_asset *fresh = kvga_asset_load(path, NULL, &error);
    if (!fresh) {
        kvga_error_report(&error);
        return old;
    }
    kvga_asset_destroy(old);
    return fresh;
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "hero.png";
    kvga_error error;
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .title = "Reload" }, &error);
    if (!app)
        return kvga_error_report(&error);
    kvga_vga *vga = kvga_app_vga(app);
    kvga_asset *art = load(path, NULL);

    while (art && kvga_app_frame(app)) {
        if (kvga_app_file_changed(app, path))
            art = load(path, art);

        kvga_surface page = kvga_vga_back_page(vga);
        kvga_clear(&page, 0);
        if (art->count > 0)
            kvga_blit(&page, 0, 0, &art->pictures[0], KVGA_BLIT_COPY);
        *kvga_vga_palette(vga) = art->palette;
        kvga_vga_flip(vga);
    }
    int status = art ? 0 : 1;
    kvga_asset_destroy(art);
    return kvga_app_close(app, &error) ? status : kvga_error_report(&error);
}
