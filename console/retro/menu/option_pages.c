/* The core's options, the controls, which are options too, and the choices of any one of them. */
#include "console/retro/menu/page.h"

static const option_group control_groups[] = { OPTIONS_PORTS, OPTIONS_BUTTONS, OPTIONS_HOST };

static int count_options(const menu_game *game)
{
    return (int)options_count(&game->host->options, OPTIONS_CORE);
}

static int count_controls(const menu_game *game)
{
    size_t count = 0;
    for (size_t i = 0; i < KV_COUNT(control_groups); i++)
        count += options_count(&game->host->options, control_groups[i]);
    return (int)count;
}

static option_place place_of_option(int index)
{
    return (option_place){ OPTIONS_CORE, index };
}

static option_place place_of_control(const menu_game *game, int index)
{
    option_place place = { .index = index };
    for (size_t i = 0; i < KV_COUNT(control_groups); i++) {
        place.group = control_groups[i];
        size_t count = options_count(&game->host->options, place.group);
        if (place.index < count)
            break;
        place.index -= count;
    }
    return place;
}

/* Look it up each time: a choice may make the core declare its options anew. */
static const core_option *option_in(const menu_game *game, option_place place)
{
    return options_at(&game->host->options, place.group, place.index);
}

static void choose(menu_game *game, const core_option *option, int choice)
{
    retro_host *host = game->host;
    kvga_error error;
    if (host_choose(host, option, choice, game->items & ITEM_REMEMBER, &error))
        return;
    video_notify(&host->video, "Cannot keep that choice");
    kv_log(&host->logger, KVGA_LOG_WARNING, "%s", error.message);
}

static int count_choices(const menu_game *game)
{
    return option_in(game, game->option)->count;
}

static void describe_choice(const menu_game *game, int index, menu_row *row)
{
    const core_option *option = option_in(game, game->option);
    row_set(row, option->labels[index], index == option->choice ? "chosen" : "");
    row->help = option->help;
}

static menu_reply press_choice(menu_game *game, int index)
{
    choose(game, option_in(game, game->option), index);
    return (menu_reply){ MENU_BACK };
}

static const char *name_option(const menu_game *game)
{
    return option_in(game, game->option)->description;
}

static const menu_page choice_page = { NULL,          true,
                                       count_choices, describe_choice,
                                       press_choice,  .subject = name_option };

static void describe(const core_option *option, menu_row *row)
{
    row_set_dial(row, option->description, option->labels[option->choice]);
    row->help = option->help;
}

static menu_reply list_choices(menu_game *game, option_place place)
{
    game->option = place;
    return (menu_reply){ .page = &choice_page, .row = option_in(game, place)->choice };
}

static menu_reply turn(menu_game *game, option_place place, int step)
{
    const core_option *option = option_in(game, place);
    choose(game, option, (option->choice + step + option->count) % option->count);
    return (menu_reply){ MENU_STAY };
}

static void describe_option(const menu_game *game, int index, menu_row *row)
{
    describe(option_in(game, place_of_option(index)), row);
}

static menu_reply press_option(menu_game *game, int index)
{
    return list_choices(game, place_of_option(index));
}

static menu_reply turn_option(menu_game *game, int index, int step)
{
    return turn(game, place_of_option(index), step);
}

static void describe_control(const menu_game *game, int index, menu_row *row)
{
    describe(option_in(game, place_of_control(game, index)), row);
}

static menu_reply press_control(menu_game *game, int index)
{
    return list_choices(game, place_of_control(game, index));
}

static menu_reply turn_control(menu_game *game, int index, int step)
{
    return turn(game, place_of_control(game, index), step);
}

const menu_page option_page = { "Core options",  true,         count_options,
                                describe_option, press_option, turn_option };
const menu_page control_page = { "Controls",       true,          count_controls,
                                 describe_control, press_control, turn_control };
