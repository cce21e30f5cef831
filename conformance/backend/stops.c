#include "backend/stops.h"

#include <string.h>

#include "backend/protocol.h"
#include "harness/harness.h"

enum {
    OUTPUT_KEPT = 2000 /* bytes */
};

typedef struct {
    char *id, *place;
    GString *output;
    bool ends_file;
} Stop;

struct Stops {
    GHashTable *by_id;
    Stop *running; /* or NULL */
};

static void stop_free(void *data)
{
    Stop *stop = data;
    g_free(stop->id);
    g_free(stop->place);
    g_string_free(stop->output, TRUE);
    g_free(stop);
}

Stops *stops_new(void)
{
    Stops *stops = g_new0(Stops, 1);
    stops->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, stop_free);
    return stops;
}

void stops_free(Stops *stops)
{
    g_clear_pointer(&stops->running, stop_free);
    g_hash_table_unref(stops->by_id);
    g_free(stops);
}

static void note_stop(Stops *stops, bool ends_file)
{
    Stop *stop = g_steal_pointer(&stops->running);
    if (!stop)
        return;
    stop->ends_file = ends_file;
    g_hash_table_replace(stops->by_id, stop->id, stop);
}

void stops_end_file(Stops *stops)
{
    note_stop(stops, true);
}

static void read_output(Stops *stops, Text text)
{
    g_autofree char *line = g_strstrip(g_utf8_make_valid(text.text, (gssize)text.length));
    /* The log may be cut inside the mark. */
    if (strstr(line, HARNESS_RETURNED) || (*line && g_str_has_prefix(HARNESS_RETURNED, line)))
        g_clear_pointer(&stops->running, stop_free);
    else if (stops->running->output->len < OUTPUT_KEPT)
        g_string_append_printf(stops->running->output, "\n%.*s", OUTPUT_KEPT, line);
}

void stops_read(Stops *stops, const LineReader *reader, json_object *object)
{
    const char *begun = object ? get_text(object, "running") : NULL;
    const char *id = object ? get_text(object, "id") : NULL;
    if (begun && !id && json_object_object_get(object, "number")) {
        note_stop(stops, false);
        stops->running = g_new(Stop, 1);
        *stops->running =
            (Stop){g_strdup(begun), line_reader_place(reader), g_string_new(NULL), false};
    } else if (g_strcmp0(id, HELLO) == 0) {
        note_stop(stops, false);
    } else if (stops->running && g_strcmp0(id, stops->running->id) == 0) {
        g_clear_pointer(&stops->running, stop_free);
    } else if (stops->running) {
        read_output(stops, line_reader_taken(reader));
    }
}

const char *stops_place(const Stops *stops, const char *id)
{
    const Stop *stop = g_hash_table_lookup(stops->by_id, id);
    return stop ? stop->place : NULL;
}

Answer stops_answer(const Stops *stops, const char *id)
{
    const Stop *stop = g_hash_table_lookup(stops->by_id, id);
    return answer_mishap(SYMPTOM_CRASH,
                         "the device crashed or hung in this case: it began at %s, and %s before "
                         "it returned",
                         stop->place, stop->ends_file ? "the log ends" : "the device started anew");
}

void stops_add_output(const Stops *stops, const char *id, Answer *mishap)
{
    const Stop *stop = g_hash_table_lookup(stops->by_id, id);
    if (!stop || stop->output->len == 0)
        return;
    g_auto(Answer) plain = *mishap;
    *mishap =
        answer_mishap(plain.mishap, "%s; its last output:%s", plain.detail, stop->output->str);
}
