#include <stdio.h>
#include <string.h>

#include "backends/console/survey.h"
#include "tools/doctor/report.h"

enum { MODES_PER_LINE = 5 };

static void print_modes(const drmModeConnector *connector)
{
    kv_label last = { "" };
    int printed = 0;
    for (int i = 0; i < connector->count_modes; i++) {
        kv_label name = kv_mode_name(&connector->modes[i]);
        if (strcmp(name.text, last.text) != 0)
            printf("%s%s", printed++ % MODES_PER_LINE ? " " : "\n      ", name.text);
        last = name;
    }
}

static void print_connector(const drmModeConnector *connector)
{
    const char *state = "cannot tell whether it is connected";
    if (connector->connection != DRM_MODE_UNKNOWNCONNECTION)
        state = connector->connection == DRM_MODE_CONNECTED ? "connected" : "disconnected";
    printf("    %s: %s", kv_connector_name(connector).text, state);
    print_modes(connector);
    putchar('\n');
}

static void print_card(const kv_card *card, const kv_surveyed_planes *planes)
{
    printf("  %s  %s\n", card->path.text, card->driver.text);
    if (card->problem.code == KVGA_ERROR_UNSUPPORTED) {
        puts("    drives no display");
        return;
    }
    report_problem(card->problem.message);
    for (int i = 0; i < card->connector_count; i++)
        print_connector(card->connectors[i]);
    if (planes->primary)
        printf("    planes: %d primary (%s), %d overlay, %d cursor\n", planes->primary,
               planes->formats, planes->overlay, planes->cursor);
}

static void print_fbdev(const kv_surveyed_fbdev *fbdev)
{
    printf("  %s", fbdev->path.text);
    if (fbdev->w)
        printf("  %s, %dx%d, %d bits", fbdev->driver.text, fbdev->w, fbdev->h, fbdev->bits);
    putchar('\n');
    report_problem(fbdev->problem.message);
}

static void print_kms_choice(const kv_display_survey *survey)
{
    static const char *const scalers[] = {
        [KV_SCALING_UNTESTED] = "untested, since the card is in use",
        [KV_SCALING_BY_CPU] = "by the CPU",
        [KV_SCALING_BY_PLANE] = "by the plane",
    };
    const kv_output *output = &survey->output;
    printf("  KMS would use %s on %s at %s\n", kv_connector_name(survey->choice.connector).text,
           survey->choice.card->path.text, kv_mode_name(&output->mode).text);
    report_problem(survey->choice.mode_problem.message);
    printf("    flips: %s, paced by %s\n", output->atomic ? "atomic" : "legacy",
           output->has_vblank ? "vblank" : "a timer");
    printf("    scaling: %s%s\n", scalers[survey->scaling],
           output->has_nearest ? "; the plane has a nearest filter" : "");
    if (output->panel_rotation)
        printf("    the panel asks for a rotation of %d degrees\n", output->panel_rotation * 90);
}

static void print_choice(const kv_display_survey *survey)
{
    printf("  Backend: %s\n", kv_backend_name(survey->backend));
    if (!survey->problem.code) {
        print_kms_choice(survey);
        return;
    }
    printf("  KMS has no screen: %s\n", survey->problem.message);
    if (survey->choice.monitor_absent)
        report_problem("switch the monitor on, or plug one in; a game would wait for it");
    else if (survey->backend == KV_BACKEND_KMS && !survey->cards.count)
        report_problem("load a display driver; on a Raspberry Pi, put dtoverlay=vc4-kms-v3d in "
                       "config.txt");
}

bool report_displays(const kv_config *config, kvga_error *error)
{
    kv_display_survey *survey = kv_display_survey_create(&config->display, error);
    if (!survey)
        return false;
    puts("Displays");
    for (int i = 0; i < survey->cards.count; i++)
        print_card(&survey->cards.cards[i], &survey->planes[i]);
    for (int i = 0; i < survey->fbdev_count; i++)
        print_fbdev(&survey->fbdevs[i]);
    print_choice(survey);
    kv_display_survey_destroy(survey);
    return true;
}
