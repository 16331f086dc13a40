#include "runtime/dsp/color_change.h"
#include "runtime/dsp/color_repeat.h"
#include "runtime/dsp/color_triple.h"
#include "runtime/dsp/color_turn.h"

#ifdef KV_TIER_PORTABLE
#include "runtime/dsp/color_scalar.h"
#else
#include "runtime/dsp/color_vector.h"
#endif

void KV_TIERED(kv_color_kernels_init)(void)
{
    struct kv_color_kernels *kernels = &kv_color_kernels;

    *kv_pixel_kernels_for(1) = (kv_pixel_kernels){ take_changes_1, transpose_1, reverse_1 };
    *kv_pixel_kernels_for(2) = (kv_pixel_kernels){
        take_changes_2, transpose_2, reverse_2, { repeat_2_by_1, repeat_2_by_2, repeat_2_by_3 }
    };
    *kv_pixel_kernels_for(4) = (kv_pixel_kernels){
        take_changes_4, transpose_4, reverse_4, { repeat_4_by_1, repeat_4_by_2, repeat_4_by_3 }
    };
    kernels->spoil = spoil;
#ifdef KV_HAVE_TRIPLE
    kernels->triple = triple;
#else
    kernels->triple = NULL;
#endif

    /* The compiler vectorises these for each tier. */
    kernels->load_table = scalar_load_table;
    kernels->load_rgb565_table = scalar_load_rgb565_table;
    kernels->pack[KVGA_BUFFER_RGB888] = scalar_pack_rgb888;
    kernels->pack[KVGA_BUFFER_INDEXED] = scalar_pack_indexed;

#ifdef KV_TIER_PORTABLE
    kernels->expand[KVGA_PIXEL_INDEXED] = scalar_expand_indexed;
    kernels->expand[KVGA_PIXEL_XRGB8888] = scalar_expand_xrgb8888;
    kernels->expand[KVGA_PIXEL_RGB565] = scalar_expand_rgb565;
    kernels->expand[KVGA_PIXEL_XRGB1555] = scalar_expand_xrgb1555;
    kernels->expand_to_rgb565 = scalar_expand_to_rgb565;
    kernels->mix_rows = scalar_mix_rows;
    kernels->mix_pixels = scalar_mix_pixels;
    kernels->pack[KVGA_BUFFER_RGB565] = scalar_pack_rgb565;
    kernels->gather = scalar_gather;
    kernels->stream = NULL;
    kernels->end_stream = NULL;
#else
    kernels->expand[KVGA_PIXEL_XRGB8888] = expand_xrgb8888;
    kernels->expand[KVGA_PIXEL_RGB565] = expand_rgb565;
    kernels->expand[KVGA_PIXEL_XRGB1555] = expand_xrgb1555;
    kernels->mix_rows = mix_rows;
    kernels->mix_pixels = mix_pixels;
    kernels->pack[KVGA_BUFFER_RGB565] = pack_rgb565;
    kernels->gather = gather;
    install_own_kernels();
#endif
}
