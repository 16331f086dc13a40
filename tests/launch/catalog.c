#include "console/catalog/catalog.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "build_config.h"
#include "console/launcher/shelf.h"
#include "os/file.h"
#include "tests/support/suite.h"

static char warning[sizeof(kvga_error)];

static void keep_warning(void *user, kvga_log_level level, const char *message)
{
    (void)user;
    if (level == KVGA_LOG_WARNING)
        strncat(warning, message, sizeof warning - strlen(warning) - 1);
}

static const kvga_logger logger = { keep_warning };

static const char *put(const char *name, const char *text)
{
    ck_assert(kv_file_make_parents(scratch_path(name), NULL));
    return scratch_file(name, text, strlen(text));
}

static game_catalog load(const char *folder)
{
    game_catalog catalog = { .logger = &logger };
    ck_assert(catalog_add_folder(&catalog, scratch_path(folder), NULL));
    return catalog;
}

static const char *const spellings[] = {
    "[game]\ntitle = My Game\ndescription = Fun\ncommand = kmsvga view 'a b'\npicture = p.gif\n",
    ("\xef\xbb\xbf; Mine\r\n\r\n  [Game]\r\n  TITLE=\"My Game\"\r\n  Description: Fun\r\n"
     "  command = kmsvga view \"a b\" ; look\r\n  picture = p.gif "),
    "picture=p.gif\ncommand=kmsvga\tview a\\ b\ndescription=Fun\ntitle=My Game",
};

START_TEST(an_entry_is_read_however_it_is_typed)
{
    put("typed/Mine.INI", spellings[_i]);
    game_catalog catalog = load("typed");
    ck_assert_int_eq(catalog_count(&catalog), 1);
    const game_entry *game = catalog.games.items;
    ck_assert_str_eq(game->name, "Mine");
    ck_assert_str_eq(game->title, "My Game");
    ck_assert_str_eq(game->description, "Fun");
    ck_assert_str_eq(game->picture, scratch_path("typed/p.gif"));
    ck_assert_str_eq(game->arguments[2], "a b");
    ck_assert_ptr_null(game->arguments[3]);
    ck_assert_ptr_null(game->program);
    catalog_finish(&catalog);
}

START_TEST(a_command_is_enough_and_may_be_one_quoted_path)
{
    chmod(put("least/My Game", ""), S_IRWXU);
    put("least/mine.ini", "command = \"My Game\"");
    put("least/mine.png", "");
    game_catalog catalog = load("least");
    ck_assert_int_eq(catalog_count(&catalog), 1);
    ck_assert_str_eq(catalog.games.items->title, "mine");
    ck_assert_str_eq(catalog.games.items->program, scratch_path("least/My Game"));
    ck_assert_str_eq(catalog.games.items->picture, scratch_path("least/mine.png"));
    ck_assert_ptr_null(catalog.games.items->arguments[1]);
    catalog_finish(&catalog);
}

static const struct {
    const char *text, *complaint;
} mistakes[] = {
    { "title = x", "bad.ini: there is no line \"command" },
    { "command = kmsvga 'x", "bad.ini: command: a quote" },
    { "command = no-such-program", "\"no-such-program\" is not an executable" },
    { "command = ./good.ini", "\"./good.ini\" is not an executable" },
    { "\ncomand = kmsvga", "bad.ini:2: comand: no such setting" },
    { "[games]\ncommand = kmsvga", "the only section is [game]" },
    { "kmsvga play", "bad.ini:1: expected" },
};

START_TEST(a_broken_entry_is_skipped_with_the_reason)
{
    put("broken/bad.ini", mistakes[_i].text);
    put("broken/good.ini", "command = sh");
    put("broken/._good.ini", "what a Mac leaves on a memory stick");
    mkfifo(scratch_path("broken/pipe.ini"), S_IRWXU);
    game_catalog catalog = load("broken");
    ck_assert_int_eq(catalog_count(&catalog), 1);
    ck_assert_int_eq(catalog.skipped, 1);
    ck_assert_msg(strstr(warning, mistakes[_i].complaint), "%s", warning);
    catalog_finish(&catalog);
}

START_TEST(a_later_folder_replaces_and_hides)
{
    put("first/a.ini", "title = Zed\ncommand = kmsvga");
    put("first/b.ini", "command = kmsvga");
    put("first/c.ini", "command = kmsvga");
    put("second/B.ini", "title = better\ncommand = kmsvga");
    put("second/c.ini", "hidden = yes");
    game_catalog catalog = load("first");
    kvga_error error;
    ck_assert(catalog_add_folder(&catalog, scratch_path("second"), &error));
    ck_assert_int_eq(catalog_count(&catalog), 2);
    ck_assert_str_eq(catalog.games.items[0].title, "better");
    ck_assert_ptr_eq(catalog_find(&catalog, "A", &error), &catalog.games.items[1]);
    ck_assert_ptr_eq(catalog_find(&catalog, "zed", &error), &catalog.games.items[1]);
    ck_assert_ptr_null(catalog_find(&catalog, "c", &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "there are: B, a");
    ck_assert(!catalog_add_folder(&catalog, scratch_path("third"), &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "third");
    catalog_finish(&catalog);
}

static const char core[] = "root/usr/lib/libretro/nestopia_libretro.so";

static game_catalog load_with_core(const char *folder)
{
    const Elf32_Ehdr header = { .e_ident = ELFMAG, .e_machine = EM_AARCH64 };
    put(core, "");
    scratch_file(core, &header, sizeof header);
    game_catalog catalog = { &logger, &(core_search){ scratch_path("root"), EM_AARCH64 } };
    ck_assert(catalog_add_folder(&catalog, scratch_path(folder), NULL));
    return catalog;
}

START_TEST(a_missing_core_is_counted_and_named)
{
    put("lacking/snes/a.sfc", "");
    put("lacking/snes/Hacks/b.smc", "");
    game_catalog catalog = load_with_core("lacking");
    ck_assert_int_eq(catalog.passed_over, 2);
    ck_assert_str_eq(catalog.skips.items[0].text,
                     "2 games in lacking/snes need a core: "
                     "libretro-snes9x or libretro-bsnes-mercury-performance");
    catalog_finish(&catalog);
}

START_TEST(a_list_gives_the_menu_its_details)
{
    put("listed/NES/Deep/a.nes", "");
    put("listed/NES/gamelist.xml", "<gameList><game><path>Deep/a.nes</path><players>1-4</players>"
                                   "<desc>One &amp;\r\ntwo</desc><favorite>true</favorite></game>");
    game_catalog catalog = load_with_core("listed");
    const game_entry *game = catalog_find_id(&catalog, "NES/Deep/a.nes");
    ck_assert_ptr_eq(game, catalog.games.items);
    ck_assert_ptr_eq(catalog.systems.items[0].system, system_named("famicom"));
    ck_assert(game->favourite && game->players == 4 && game->initial == 'A');
    game_blurb blurb;
    blurb_init(&blurb, game);
    catalog_finish(&catalog);
    blurb_read(&blurb);
    ck_assert_str_eq(blurb.text, "One &\ntwo");
}

START_TEST(content_gets_the_core_for_its_ending)
{
    put("roms/-Ann's $game.NES", "");
    put("roms/no core.gb", "");
    put("roms/own.nes", "");
    put("roms/own.ini", "command = kmsvga retro own.nes");
    game_catalog catalog = load_with_core("roms");
    ck_assert_int_eq(catalog_count(&catalog), 2);
    const game_entry *game = catalog.games.items;
    ck_assert_str_eq(game->title, "-Ann's $game");
    ck_assert_str_eq(game->arguments[1], "retro");
    ck_assert_str_eq(game->arguments[2], scratch_path(core));
    ck_assert_str_eq(game->arguments[3], scratch_path("roms/-Ann's $game.NES"));
    ck_assert(!catalog.games.items[1].is_content);
    ck_assert_ptr_nonnull(strstr(warning, "1 game in roms needs a core: libretro-gambatte"));
    catalog_finish(&catalog);
}

START_TEST(the_first_frame_waits_for_no_given_folder)
{
    put("given/late.ini", "command = kmsvga");
    char *folders[] = { (char *)scratch_path("given"), NULL };
    static game_shelf shelf;
    shelf = (game_shelf){ .places.given_folders = folders };
    ck_assert(shelf_begin(&shelf, NULL));
    ck_assert_int_eq(catalog_count(&shelf.catalog), 0);
    game_catalog former;
    ck_assert(shelf_tend(&shelf, true, &former));
    ck_assert_ptr_nonnull(catalog_find_id(&shelf.catalog, "late.ini"));
    catalog_finish(&former);

    kvga_error error;
    folders[0] = (char *)scratch_path("absent");
    ck_assert(!shelf_begin(&shelf, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "absent");
    shelf_finish(&shelf);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_entry_is_read_however_it_is_typed, 0, KV_COUNT(spellings));
    tcase_add_test(tests, a_command_is_enough_and_may_be_one_quoted_path);
    tcase_add_loop_test(tests, a_broken_entry_is_skipped_with_the_reason, 0, KV_COUNT(mistakes));
    tcase_add_test(tests, a_later_folder_replaces_and_hides);
    tcase_add_test(tests, content_gets_the_core_for_its_ending);
    tcase_add_test(tests, a_missing_core_is_counted_and_named);
    tcase_add_test(tests, the_first_frame_waits_for_no_given_folder);
    if (KV_HAVE_GAMELIST)
        tcase_add_test(tests, a_list_gives_the_menu_its_details);
}
