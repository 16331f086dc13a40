#include "console/retro/messages.h"

#include <stdarg.h>

#include "base/text.h"

/* Some cores warn of the same thing in every frame. */
enum { MAX_COMPLAINTS = 20 };

static void log_text(retro_host *host, enum retro_log_level level, const char *text)
{
    kv_bytes line = kv_text_trim(kv_bytes_of(text));
    if (line.size == 0)
        return;
    bool warns = false;
    if (level >= RETRO_LOG_WARN) {
        kv_text_copy(host->complaint, sizeof host->complaint, line);
        warns = host->complaints < MAX_COMPLAINTS;
        host->complaints += warns;
    }
    kv_log(&host->logger, warns ? KVGA_LOG_WARNING : KVGA_LOG_INFO, "%s: %.*s", host->core.name,
           KV_SHOW(line));
}

void on_log(enum retro_log_level level, const char *format, ...)
{
    if (level < RETRO_LOG_WARN && !the_host->verbose)
        return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_text(the_host, level, text);
}

void message_take(retro_host *host, const struct retro_message *message)
{
    if (!message->msg)
        return;
    video_relay(&host->video, message->msg, kv_clamp(message->frames, 1, INT_MAX), 0);
    log_text(host, RETRO_LOG_INFO, message->msg);
}

void message_take_ext(retro_host *host, const struct retro_message_ext *message)
{
    if (!message->msg)
        return;
    int64_t ticks = (int64_t)message->duration * host_tick_rate_mhz(host) / 1000 / 1000;
    if (message->target != RETRO_MESSAGE_TARGET_LOG)
        video_relay(&host->video, message->msg, kv_clamp(ticks, 1, INT_MAX), message->priority);
    if (message->target != RETRO_MESSAGE_TARGET_OSD)
        log_text(host, message->level, message->msg);
}
