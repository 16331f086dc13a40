#include "runtime/surface.h"

kvga_surface kvga_surface_clip(const kvga_surface *surface, kvga_rect area)
{
    kvga_surface clipped = *surface;
    clipped.clip = kvga_rect_intersect(kv_drawable(surface), area);
    return clipped;
}

kvga_surface kvga_surface_view(const kvga_surface *surface, kvga_rect area)
{
    area = kvga_rect_intersect((kvga_rect){ 0, 0, surface->w, surface->h }, area);
    kvga_surface view = { .w = area.w,
                          .h = area.h,
                          .stride = kv_stride(surface),
                          .key = surface->key,
                          .prepared = surface->prepared };
    if (area.w > 0)
        view.pixels = surface->pixels + area.y * view.stride + area.x;
    if (kv_has_clip(surface)) {
        view.clip = kvga_surface_clip(surface, area).clip;
        view.clip.x -= area.x;
        view.clip.y -= area.y;
    }
    return view;
}
