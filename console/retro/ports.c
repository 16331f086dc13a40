#include "console/retro/ports.h"

static const struct {
    const char *key, *description;
} names[KVGA_PLAYERS] = {
    { "kmsvga_port1", "Port 1" },
    { "kmsvga_port2", "Port 2" },
    { "kmsvga_port3", "Port 3" },
    { "kmsvga_port4", "Port 4" },
};

/* Every core takes these, whether or not it lists them. The first is the default. */
static const struct retro_controller_description standard[] = {
    { "Pad", RETRO_DEVICE_JOYPAD },
    { "None", RETRO_DEVICE_NONE },
};

typedef struct device_list {
    unsigned *ids;
    struct retro_core_option_value values[PORT_MAX_DEVICES];
    int count;
} device_list;

/* Returns its name in the list, which has each device once. */
static const char *list_device(device_list *list, const struct retro_controller_description *device)
{
    for (int i = 0; i < list->count; i++)
        if (list->ids[i] == device->id)
            return list->values[i].value;
    list->ids[list->count] = device->id;
    list->values[list->count++].value = device->desc;
    return device->desc;
}

static bool declare_port(retro_ports *ports, int number, option_set *options,
                         const struct retro_controller_info *info)
{
    device_list list = { ports->items[number].devices };
    for (size_t i = 0; i < info->num_types && i < PORT_MAX_DEVICES - KV_COUNT(standard); i++)
        if (info->types[i].desc)
            list_device(&list, &info->types[i]);
    const char *pad = list_device(&list, &standard[0]);
    list_device(&list, &standard[1]);
    return options_add(options,
                       &(option_desc){ OPTIONS_PORTS, names[number].key, names[number].description,
                                       .default_value = pad, list.values, list.count });
}

bool ports_declare(retro_ports *ports, option_set *options,
                   const struct retro_controller_info *info)
{
    options_forget(options, OPTIONS_PORTS);
    for (ports->count = 0; ports->count < KVGA_PLAYERS && info[ports->count].types; ports->count++)
        if (!declare_port(ports, ports->count, options, &info[ports->count]))
            return false;
    return true;
}

void ports_sync(retro_ports *ports, const option_set *options, const plugin *core)
{
    for (int number = 0; number < ports->count; number++) {
        retro_port *port = &ports->items[number];
        unsigned chosen = port->devices[options_choice(options, names[number].key)];
        if (port->told && port->plugged == chosen)
            continue;
        port->plugged = chosen;
        port->told = true;
        core->set_controller_port_device(number, chosen);
    }
}

int ports_find(const retro_ports *ports, unsigned kinds)
{
    for (int number = 0; number < ports->count; number++) {
        unsigned kind = ports->items[number].plugged & RETRO_DEVICE_MASK;
        if (kind <= RETRO_DEVICE_POINTER && (kinds >> kind & 1))
            return number;
    }
    return -1;
}
