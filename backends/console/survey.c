#include "backends/console/survey.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <xf86drm.h>

#include "backends/backend.h"
#include "backends/console/fbdev/format.h"
#include "backends/console/kms/chain.h"
#include "backends/console/kms/commit.h"
#include "backends/console/screen.h"

static void list_formats(kv_surveyed_planes *planes, const drmModePlane *plane)
{
    for (uint32_t i = 0; i < plane->count_formats; i++) {
        size_t length = strlen(planes->formats);
        snprintf(planes->formats + length, sizeof planes->formats - length, "%s%.4s", i ? " " : "",
                 (const char *)&plane->formats[i]);
    }
}

static void survey_planes(kv_surveyed_planes *planes, int fd)
{
    drmSetClientCap(fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
    drmModePlaneRes *resources = drmModeGetPlaneResources(fd);
    for (uint32_t i = 0; resources && i < resources->count_planes; i++) {
        uint64_t type = kv_find_property(fd, resources->planes[i], "type").value;
        planes->primary += type == DRM_PLANE_TYPE_PRIMARY;
        planes->overlay += type == DRM_PLANE_TYPE_OVERLAY;
        planes->cursor += type == DRM_PLANE_TYPE_CURSOR;
        drmModePlane *plane = drmModeGetPlane(fd, resources->planes[i]);
        if (plane && type == DRM_PLANE_TYPE_PRIMARY && !planes->formats[0])
            list_formats(planes, plane);
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(resources);
}

static void survey_fbdev(kv_surveyed_fbdev *fbdev, const char *path)
{
    snprintf(fbdev->path.text, sizeof fbdev->path.text, "%s", path);
    int fd = kv_open_video_node(path, &fbdev->problem);
    if (fd < 0)
        return;
    kv_fb_mode mode = { 0 };
    kv_fb_mode_read(&mode, fd, path, &fbdev->problem);
    close(fd);
    snprintf(fbdev->driver.text, sizeof fbdev->driver.text, "%.*s", (int)sizeof mode.fix.id,
             mode.fix.id);
    fbdev->w = (int)mode.var.xres;
    fbdev->h = (int)mode.var.yres;
    fbdev->bits = (int)mode.var.bits_per_pixel;
}

static void survey_fbdevs(kv_display_survey *survey)
{
    glob_t found;
    if (glob("/dev/fb[0-9]*", 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc && i < KV_MAX_FBDEVS; i++)
        survey_fbdev(&survey->fbdevs[survey->fbdev_count++], found.gl_pathv[i]);
    globfree(&found);
}

/* Tries the plans that a game in the default mode would. */
static void test_plans(kv_display_survey *survey, const kv_display_settings *settings)
{
    const kv_output *output = &survey->output;
    kv_plan_request request = kv_plan_request_make(output, settings);
    kv_plan plans[KV_MAX_PLANS];
    int count = kv_make_plans(&request, &(kvga_frame){ .w = 320, .h = 200 }, plans);
    survey->scaling = plans[0].on_plane ? KV_SCALING_UNTESTED : KV_SCALING_BY_CPU;
    if (!output->atomic || !drmIsMaster(output->fd))
        return;
    for (int i = 0; i < count; i++) {
        kv_chain *chain = kv_chain_create(output, &plans[i], 1, NULL);
        bool possible = chain && kv_commit_test(output, &plans[i], kv_chain_newest_fb(chain));
        kv_chain_destroy(chain);
        survey->scaling = plans[i].on_plane ? KV_SCALING_BY_PLANE : KV_SCALING_BY_CPU;
        if (possible)
            return;
    }
    kv_error_set(&survey->choice.mode_problem, KVGA_ERROR_ARGUMENT, "the driver refuses %s on %s%s",
                 kv_mode_name(&output->mode).text, output->name.text,
                 kv_output_refusal_hint(output));
}

static void survey_choice(kv_display_survey *survey, const kv_display_settings *settings)
{
    kv_choice *choice = &survey->choice;
    kvga_error problem;
    /* A card in use is still the choice. */
    if ((!kv_choose(&survey->cards, settings, 0, choice, &problem) && !choice->mode.hdisplay) ||
        !kv_output_init(&survey->output, choice->card->fd, choice, settings->legacy_kms, NULL,
                        &problem))
        survey->problem = problem;
    else
        test_plans(survey, settings);
}

static kv_backend first_backend(const kv_display_survey *survey,
                                const kv_display_settings *settings)
{
    if (settings->backend != KV_BACKEND_AUTO)
        return settings->backend;
    if (kv_desktop_is_present())
        return KV_BACKEND_WINDOW;
    bool no_card = survey->problem.code == KVGA_ERROR_NOT_FOUND && !survey->choice.monitor_absent;
    return settings->fbdev[0] || (no_card && survey->fbdev_count) ? KV_BACKEND_FBDEV
                                                                  : KV_BACKEND_KMS;
}

kv_display_survey *kv_display_survey_create(const kv_display_settings *settings, kvga_error *error)
{
    kv_display_survey *survey = kv_allocate(1, sizeof *survey, error);
    if (!survey)
        return NULL;
    kv_cards_scan(&survey->cards, "", -1);
    for (int i = 0; i < survey->cards.count; i++)
        survey_planes(&survey->planes[i], survey->cards.cards[i].fd);
    survey_fbdevs(survey);
    survey_choice(survey, settings);
    survey->backend = first_backend(survey, settings);
    return survey;
}

void kv_display_survey_destroy(kv_display_survey *survey)
{
    kv_cards_finish(&survey->cards);
    free(survey);
}
