#include "backends/console/kms/output.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <strings.h>
#include <xf86drm.h>

/* Returns a mask of the CRTCs that are lit. */
static uint32_t lit_crtcs(int fd, const drmModeRes *resources)
{
    uint32_t lit = 0;
    for (int i = 0; i < resources->count_crtcs; i++) {
        drmModeCrtc *crtc = drmModeGetCrtc(fd, resources->crtcs[i]);
        if (crtc && crtc->mode_valid)
            lit |= 1U << i;
        drmModeFreeCrtc(crtc);
    }
    return lit;
}

/* The one that drives the connector now, or else an idle one, or else any; -1 if there is none. */
static int find_crtc_index(int fd, const drmModeRes *resources, const drmModeConnector *connector)
{
    drmModeEncoder *encoder = drmModeGetEncoder(fd, connector->encoder_id);
    uint32_t current = encoder ? encoder->crtc_id : 0;
    drmModeFreeEncoder(encoder);
    for (int i = 0; i < resources->count_crtcs; i++)
        if (resources->crtcs[i] == current)
            return i;
    uint32_t possible = drmModeConnectorGetPossibleCrtcs(fd, connector);
    uint32_t idle = possible & ~lit_crtcs(fd, resources);
    return ffs((int)(idle ? idle : possible)) - 1;
}

static bool has_format(const drmModePlane *plane, uint32_t format)
{
    for (uint32_t i = 0; i < plane->count_formats; i++)
        if (plane->formats[i] == format)
            return true;
    return false;
}

/* A driver that prefers 16 bits would convert anything deeper on the CPU. */
static kvga_buffer_format choose_format(int fd, const drmModePlane *plane)
{
    enum { RGB565_DEPTH = 16 };
    uint64_t depth = 0;
    drmGetCap(fd, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
    bool shallow = depth == RGB565_DEPTH || !has_format(plane, DRM_FORMAT_XRGB8888);
    return shallow && has_format(plane, DRM_FORMAT_RGB565) ? KVGA_BUFFER_RGB565
                                                           : KVGA_BUFFER_XRGB8888;
}

static void find_primary_plane(kv_output *output, int crtc_index)
{
    drmModePlaneRes *planes = drmModeGetPlaneResources(output->fd);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(output->fd, planes->planes[i]);
        bool available = plane && (plane->possible_crtcs & 1U << crtc_index) &&
                         (plane->crtc_id == output->crtc || (!plane->crtc_id && !output->plane));
        if (available &&
            kv_find_property(output->fd, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY) {
            output->plane = plane->plane_id;
            output->format = choose_format(output->fd, plane);
            output->has_rgb565 = has_format(plane, DRM_FORMAT_RGB565);
        }
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
}

static kvga_rotation find_panel_rotation(const kv_output *output)
{
    /* Normal, Upside Down, Left Side Up and Right Side Up. */
    static const kvga_rotation rotations[] = { KVGA_ROTATE_0, KVGA_ROTATE_180, KVGA_ROTATE_270,
                                               KVGA_ROTATE_90 };
    uint64_t hint = kv_find_property(output->fd, output->connector, "panel orientation").value;
    return hint < KV_COUNT(rotations) ? rotations[hint] : KVGA_ROTATE_0;
}

static void find_abilities(kv_output *output)
{
    int fd = output->fd;
    /* With the CRTC off this fails too, but in another way. */
    output->has_vblank =
        drmCrtcGetSequence(fd, output->crtc, NULL, NULL) == 0 || errno != EOPNOTSUPP;
    output->panel_rotation = find_panel_rotation(output);
    if (!output->atomic)
        return;
    output->fb_property = kv_find_property(fd, output->plane, "FB_ID").id;
    output->damage_property = kv_find_property(fd, output->plane, "FB_DAMAGE_CLIPS").id;
    output->copies_damage = output->damage_property && !output->has_vblank;
    output->has_nearest = kv_find_property(fd, output->plane, "SCALING_FILTER").id;
    output->has_rotation = kv_find_property(fd, output->plane, "rotation").id;
}

bool kv_output_init(kv_output *output, int fd, const kv_choice *choice, bool legacy,
                    const kvga_logger *logger, kvga_error *error)
{
    *output = (kv_output){
        .fd = fd,
        .logger = logger,
        .name = kv_connector_name(choice->connector),
        .type = choice->connector->connector_type,
        .connector = choice->connector->connector_id,
        .mode = choice->mode,
        .screen_aspect = choice->screen_aspect,
    };
    drmSetClientCap(fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
    drmModeRes *resources = drmModeGetResources(fd);
    int crtc_index = resources ? find_crtc_index(fd, resources, choice->connector) : -1;
    if (crtc_index >= 0)
        output->crtc = resources->crtcs[crtc_index];
    drmModeFreeResources(resources);
    if (crtc_index < 0)
        return kv_fail(error, KVGA_ERROR_IO, "%s has no CRTC that can drive %s",
                       choice->card->path.text, output->name.text);

    find_primary_plane(output, crtc_index);
    output->atomic = !legacy && output->plane && drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
    find_abilities(output);
    output->options = kv_options_find(output);
    return true;
}

const char *kv_output_refusal_hint(const kv_output *output)
{
    if (output->type == DRM_MODE_CONNECTOR_Composite)
        return " (composite needs a TV's timings, and a Pi on Linux 6.1 takes only the mode that "
               "it lists)";
    kv_property edid = kv_find_property(output->fd, output->connector, "EDID");
    if (output->type == DRM_MODE_CONNECTOR_HDMIA && !edid.value)
        return " (the monitor gave no EDID, which a Pi on Linux 6.1 needs; the kernel's option "
               "drm.edid_firmware can name one)";
    return "";
}
