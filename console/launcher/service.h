/* The operator's page: the screen, the volume, the pads, the saves, the state of things, and the
 * power. */
#pragma once

#include <kmsvga/app.h>

#include "app/config/storage.h"
#include "console/catalog/catalog.h"
#include "console/launcher/controls.h"
#include "console/launcher/self_test.h"
#include "console/ui/canvas.h"

/* What has happened since the launcher started. */
typedef struct launcher_diary {
    int64_t now_ms;
    int starts, faults;
    kvga_error warning;               /* The latest, if its code is set. */
    char mistake[sizeof(kvga_error)]; /* The latest in the settings. */
    bool mistake_is_new;

    /* Kept while the settings are read again. */
    int selected;    /* The carousel's place. */
    int64_t paid_ms; /* What is left of the credits. */
} launcher_diary;

typedef struct service_page {
    kvga_app *app;
    const game_catalog *catalog;
    const launcher_diary *diary;
    const kv_storage *storage;
    self_test *test;
    bool offers_quit;
    int row;
    size_t first_skip; /* The first reason that is listed. */
    bool confirming;
    bool volume_unsaved;
    bool deserted; /* It stays open only to show the self-test's results. */
} service_page;

typedef enum service_result {
    SERVICE_STAY,
    SERVICE_BACK,
    SERVICE_QUIT,
    SERVICE_POWER_OFF,
} service_result;

/* Once a tick. The test card and the pad wizard run their own frames within it. */
service_result service_steer(service_page *page, const launcher_controls *controls);

/* Nobody has been there for a while. The self-test's results wait for their reader, but lead back
 * to the games. */
service_result service_desert(service_page *page);

void service_draw(const service_page *page, const rgb_canvas *screen);
