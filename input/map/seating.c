#include "input/map/seating.h"

#include <string.h>

static bool is_same_pad(const kv_profile *a, const kv_profile *b)
{
    return a->pad == b->pad && a->vendor == b->vendor && a->product == b->product &&
           strcmp(a->port, b->port) == 0 && strcmp(a->serial, b->serial) == 0;
}

/* Ports compare as numbers do, so that 1.2 comes before 1.10. */
static bool goes_before(const kv_profile *a, const kv_profile *b)
{
    if (a->doubtful != b->doubtful)
        return b->doubtful;
    if (!*a->port != !*b->port)
        return *a->port;
    int order = strverscmp(a->port, b->port);
    return (order ? order : strcmp(a->serial, b->serial)) < 0;
}

static unsigned players_of(const kv_device *device)
{
    unsigned players = 0;
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        if (device->players[seat] != KV_NO_PLAYER)
            players |= 1U << device->players[seat];
    return players;
}

/* A keyboard's seats, and a pinned pad's, are players in a row. */
static void seat_in_a_row(kv_device *device)
{
    int first = kv_max(device->pinned_player - 1, 0);
    for (int seat = 0; seat < kv_mapping_seat_count(&device->mapping); seat++)
        if (first + seat < KVGA_PLAYERS)
            device->players[seat] = first + seat;
}

/* Fills the device's empty seats from a set of players, lowest first. */
static void seat_among(kv_device *device, unsigned players)
{
    int seats = kv_mapping_seat_count(&device->mapping);
    for (int seat = 0, player = 0; seat < seats; seat++) {
        while (player < KVGA_PLAYERS && !(players >> player & 1))
            player++;
        if (device->players[seat] == KV_NO_PLAYER && player < KVGA_PLAYERS)
            device->players[seat] = player++;
    }
}

static unsigned former_players(const kv_seating *seating, const kv_device *device)
{
    unsigned players = 0;
    for (int player = 0; player < KVGA_PLAYERS; player++)
        players |= (unsigned)is_same_pad(&seating->owners[player], &device->profile) << player;
    return players;
}

static unsigned taken_players(const kv_device *devices)
{
    unsigned taken = 0;
    for (const kv_device *device = devices; device; device = device->next)
        if (device->profile.pad)
            taken |= players_of(device);
    return taken;
}

static bool lacks_a_player(const kv_device *device)
{
    int seats = kv_mapping_seat_count(&device->mapping);
    return device->profile.pad && !device->pinned_player && seats > 0 &&
           device->players[seats - 1] == KV_NO_PLAYER;
}

/* Of equals, the one that came first. */
static kv_device *first_in_line(kv_device *devices)
{
    kv_device *first = NULL;
    for (kv_device *device = devices; device; device = device->next)
        if (lacks_a_player(device) && (!first || goes_before(&device->profile, &first->profile)))
            first = device;
    return first;
}

void kv_seating_arrange(const kv_seating *seating, kv_device *devices, unsigned reserved)
{
    enum { EVERYONE = (1 << KVGA_PLAYERS) - 1 };
    for (kv_device *device = devices; device; device = device->next) {
        if (device->settled)
            continue;
        for (int seat = 0; seat < KVGA_PLAYERS; seat++)
            device->players[seat] = KV_NO_PLAYER;
        if (!device->profile.pad || device->pinned_player)
            seat_in_a_row(device);
    }
    for (kv_device *device = devices; device; device = device->next)
        if (lacks_a_player(device))
            seat_among(device, former_players(seating, device) & ~taken_players(devices));
    for (;;) {
        unsigned vacant = EVERYONE & ~reserved & ~taken_players(devices);
        kv_device *device = first_in_line(devices);
        if (!vacant || !device)
            return;
        seat_among(device, vacant);
    }
}

void kv_seating_leave(kv_seating *seating, kv_device *devices, const kv_device *leaving)
{
    if (!leaving->profile.pad || (leaving->profile.doubtful && !leaving->settled))
        return;
    for (int player = 0; player < KVGA_PLAYERS; player++)
        if (players_of(leaving) >> player & 1)
            seating->owners[player] = leaving->profile;
    for (kv_device *device = devices; device; device = device->next)
        device->settled |= device->profile.pad && !device->profile.doubtful;
}
