#include "backends/console/kms/options.h"

#include <errno.h>
#include <string.h>

#include "backends/console/kms/output.h"
#include "base/names.h"

/* The values of "TV mode". */
enum { NTSC, NTSC_443, NTSC_J, PAL, PAL_M, PAL_N, SECAM };

enum { BETWEEN_STANDARDS_MHZ = 55000 };

/* A composite encoder refuses a rate that its standard lacks. PAL has both, counting PAL-60. */
static uint64_t standard_for(const drmModeModeInfo *mode, uint64_t standard)
{
    bool only_60_hz =
        standard == NTSC || standard == NTSC_443 || standard == NTSC_J || standard == PAL_M;
    bool only_50_hz = standard == PAL_N || standard == SECAM;
    bool unfit = kv_mode_refresh_mhz(mode) < BETWEEN_STANDARDS_MHZ ? only_60_hz : only_50_hz;
    return unfit ? PAL : standard;
}

kv_options kv_options_find(const kv_output *output)
{
    uint64_t standard = kv_find_property(output->fd, output->connector, "TV mode").value;
    const kv_option all[KV_MAX_OPTIONS] = {
        /* A Pi's firmware passes margins for any TV, and vc4 shrinks every plane to fit them. */
        { "left margin", output->connector },
        { "right margin", output->connector },
        { "top margin", output->connector },
        { "bottom margin", output->connector },
        { "TV mode", output->connector, .wanted = standard_for(&output->mode, standard) },
        { "link-status", output->connector, .wanted = DRM_MODE_LINK_STATUS_GOOD },
        /* The console turns the plane for some panels, and so may a plan. */
        { "rotation", output->plane, .wanted = DRM_MODE_ROTATE_0 },
    };
    kv_options options = { 0 };
    kv_names lacking = { 0 };
    for (size_t i = 0; i < KV_COUNT(all); i++) {
        kv_option option = all[i];
        kv_property property = kv_find_property(output->fd, option.object, option.name);
        option.found = property.value;
        if (property.id)
            options.items[options.count++] = option;
        else
            kv_names_add(&lacking, option.name);
    }
    if (!output->has_nearest)
        kv_names_add(&lacking, "SCALING_FILTER");
    if (lacking.length > 0)
        kv_log(output->logger, KVGA_LOG_INFO, "%s does without these properties: %s",
               output->name.text, lacking.text);
    return options;
}

/* Only if it differs, since each change waits for a vblank. */
static void change(const kv_output *output, const kv_option *option, uint64_t value)
{
    kv_property property = kv_find_property(output->fd, option->object, option->name);
    if (!property.id || property.value == value)
        return;
    if (drmModeObjectSetProperty(output->fd, option->object, DRM_MODE_OBJECT_ANY, property.id,
                                 value) != 0)
        kv_log(output->logger, KVGA_LOG_INFO, "%s refused a change of \"%s\": %s",
               output->name.text, option->name, strerror(errno));
}

void kv_options_apply(const kv_output *output)
{
    for (int i = 0; i < output->options.count; i++)
        change(output, &output->options.items[i], output->options.items[i].wanted);
}

void kv_options_restore(const kv_output *output)
{
    for (int i = 0; i < output->options.count; i++)
        change(output, &output->options.items[i], output->options.items[i].found);
}
