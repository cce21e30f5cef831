#include "harness.h"

static void (*put_character)(char character);

/* Static, to spare a small stack. */
static pp_plugin_call call;
static union {
    pp_pool pool;
    pp_roi roi;
    pp_columns columns;
    uint32_t words[sizeof(pp_pool) / sizeof(uint32_t)];
} parameters;

static void set_bytes(void *object, size_t size, unsigned char value)
{
    /* Volatile, or the compiler may call memset. */
    for (volatile unsigned char *byte = object; size > 0; size--)
        *byte++ = value;
}

/* The log has a result on each line, so nothing else may break one. */
static void put_printable(char character)
{
    if ((unsigned char)character < ' ')
        character = ' ';
    put_character(character);
}

static void put_text(const char *text)
{
    for (; *text; text++)
        put_printable(*text);
}

static void put_number(size_t number)
{
    size_t power = 1;
    while (number / power >= 10)
        power *= 10;
    for (; power > 0; power /= 10)
        put_character((char)('0' + number / power % 10));
}

static void put_field(const char *key, const char *text)
{
    if (!text)
        return;
    put_text(key);
    put_character('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            put_character('\\');
        put_printable(*text);
    }
    put_character('"');
}

static void put_hello(void)
{
    put_text("{\"id\":\"hello\",\"status\":\"ok\",\"protocol\":1,\"kernel_only\":true");
    put_text(poolproof_plugin.layout == PP_LAYOUT_CHANNELS_LAST ? ",\"channels_last\":true"
                                                                : ",\"channels_last\":false");
    put_field(",\"name\":", poolproof_plugin.name);
    put_field(",\"version\":", poolproof_plugin.version);
    if (poolproof_plugin.profile) {
        put_text(",\"profile\":");
        put_text(poolproof_plugin.profile);
    }
    put_character('}');
}

static void put_base64(const Slot *slot)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const pp_plugin_tensor *tensor = slot_tensor(slot, &call);
    const unsigned char *data = tensor->data;
    size_t width = slot_cell_bytes(slot), total = slot_bytes(slot);
    for (size_t first = 0; first < total; first += 3) {
        uint32_t group = 0;
        for (size_t byte = first; byte < first + 3; byte++) {
            group <<= 8;
            if (byte < total)
                group |= data[slot_offset(slot, &tensor->view, byte / width) + byte % width];
        }
        for (size_t digit = 0; digit < 4; digit++)
            put_character(digits[first + digit <= total ? group >> (18 - 6 * digit) & 63 : 64]);
    }
}

static unsigned char *data_of(const Slot *slot)
{
    return slot_tensor(slot, &call)->data;
}

/* It differs between the two calls, so no value that a kernel writes can hide in both. */
static unsigned char canary_for(unsigned char fill)
{
    return (unsigned char)~fill;
}

static void prepare(const HarnessVector *vector, unsigned char fill)
{
    set_bytes(&call, sizeof call, 0);
    set_bytes(&parameters, sizeof parameters, 0);
    for (int i = 0; i < vector->word_count; i++)
        parameters.words[vector->words[i].number] = vector->words[i].value;
    call.kind = vector->kind;
    if (call.kind >= PP_PLUGIN_IM2COL)
        call.columns = &parameters.columns;
    else if (call.kind >= PP_PLUGIN_ROI_POOL)
        call.roi = &parameters.roi;
    else
        call.pool = &parameters.pool;

    unsigned char *unused = (unsigned char *)pp_harness_arena;
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        pp_plugin_tensor *tensor = slot_tensor(slot, &call);
        slot_describe(slot, poolproof_plugin.layout, tensor);
        tensor->data = unused + HARNESS_CANARIES;
        set_bytes(unused, HARNESS_CANARIES, canary_for(fill));
        slot_load(slot, tensor, fill);
        set_bytes(data_of(slot) + slot_bytes(slot), HARNESS_CANARIES, canary_for(fill));
        unused += harness_room(slot);
    }
}

static void start_mishap(const HarnessVector *vector, const char *symptom)
{
    put_text("{\"id\":");
    put_text(vector->id);
    put_text(",\"status\":\"crash\"");
    put_field(",\"symptom\":", symptom);
    put_text(",\"error\":\"");
}

static void put_stray_write(const HarnessVector *vector, const Slot *slot, const char *where,
                            ptrdiff_t byte)
{
    start_mishap(vector, "stray-write");
    put_text("wrote ");
    put_text(where);
    put_text(slot_name(slot));
    put_text(byte < 0 ? ": byte -" : ": byte ");
    put_number((size_t)(byte < 0 ? -byte : byte));
    put_text(" of ");
    put_number(slot_bytes(slot));
    put_text("\"}");
}

/* A long overrun reaches the next tensor's canaries too, so those that lie nearest to a tensor
 * are looked at first, and an output's before an input's. */
static int report_dead_canary(const HarnessVector *vector, unsigned char canary)
{
    const Slot *end = vector->slots + vector->slot_count;
    for (ptrdiff_t gap = 0; gap < HARNESS_CANARIES; gap++) {
        for (int is_output = 1; is_output >= 0; is_output--) {
            for (const Slot *slot = vector->slots; slot < end; slot++) {
                ptrdiff_t past = (ptrdiff_t)slot_bytes(slot) + gap, before = -1 - gap;
                int overran = data_of(slot)[past] != canary;
                if (slot->is_output != is_output || (!overran && data_of(slot)[before] == canary))
                    continue;
                put_stray_write(vector, slot, overran ? "past the end of " : "before the start of ",
                                overran ? past : before);
                return 1;
            }
        }
    }
    return 0;
}

static int report_changed_input(const HarnessVector *vector)
{
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        const pp_view *view = &slot_tensor(slot, &call)->view;
        size_t width = slot_cell_bytes(slot), total = slot->is_output ? 0 : slot_bytes(slot);
        for (size_t byte = 0; byte < total; byte++) {
            size_t offset = slot_offset(slot, view, byte / width) + byte % width;
            if (data_of(slot)[offset] != ((const unsigned char *)slot->values)[byte]) {
                put_stray_write(vector, slot, "to ", (ptrdiff_t)offset);
                return 1;
            }
        }
    }
    return 0;
}

static int holds_only(const Slot *slot, size_t cell, unsigned char fill)
{
    const unsigned char *bytes =
        data_of(slot) + slot_offset(slot, &slot_tensor(slot, &call)->view, cell);
    for (size_t byte = 0; byte < slot_cell_bytes(slot); byte++)
        if (bytes[byte] != fill)
            return 0;
    return 1;
}

/* The cells of an output that kept their filling in the first call. */
static unsigned char *kept_cells(const Slot *slot)
{
    return data_of(slot) + slot_bytes(slot) + HARNESS_CANARIES;
}

static void note_kept_cells(const HarnessVector *vector)
{
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        size_t cells = slot->is_output ? slot_cells(slot) : 0;
        set_bytes(kept_cells(slot), (cells + 7) / 8, 0);
        for (size_t cell = 0; cell < cells; cell++)
            if (holds_only(slot, cell, SLOT_OTHER_FILL))
                cell_set_add(kept_cells(slot), cell);
    }
}

static int report_missing_write(const HarnessVector *vector)
{
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        const char *unjudged = vector->unjudged[slot->place == SLOT_INDICES];
        size_t cells = slot->is_output ? slot_cells(slot) : 0;
        for (size_t cell = 0; cell < cells; cell++) {
            if (!cell_set_has(kept_cells(slot), cell) || cell_set_has(unjudged, cell) ||
                !holds_only(slot, cell, SLOT_FILL))
                continue;
            start_mishap(vector, "missing-write");
            put_text("left cell ");
            put_number(cell);
            put_text(" of ");
            put_text(slot_name(slot));
            put_text(" as it was\"}");
            return 1;
        }
    }
    return 0;
}

static void put_result(const HarnessVector *vector, int32_t answer)
{
    put_text("{\"id\":");
    put_text(vector->id);
    if (answer != PP_PLUGIN_DONE) {
        put_text(answer == PP_PLUGIN_UNSUPPORTED ? ",\"status\":\"unsupported\"}"
                                                 : ",\"status\":\"rejected\"}");
        return;
    }
    put_text(",\"status\":\"ok\",\"outputs\":[");
    int output = 0;
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        if (!slot->is_output)
            continue;
        put_text(output ? "," : "");
        put_text(vector->headings[output++]);
        put_base64(slot);
        put_text("\"}");
    }
    put_text("]}");
}

/* False if the call has ended the vector, whose line is then written. */
static int call_kernel(const HarnessVector *vector, unsigned char fill)
{
    prepare(vector, fill);
    int32_t answer = poolproof_plugin.run(&call);
    /* The kernel may have printed part of a line. */
    put_character('\n');
    if (report_dead_canary(vector, canary_for(fill)) || report_changed_input(vector))
        return 0;
    if (answer != PP_PLUGIN_DONE)
        put_result(vector, answer);
    return answer == PP_PLUGIN_DONE;
}

void pp_harness_run(void (*put)(char character))
{
    put_character = put;
    put('\n');
    put_hello();
    for (const HarnessVector *vector = pp_harness_vectors; vector->id; vector++) {
        put('\n');
        if (!call_kernel(vector, SLOT_OTHER_FILL))
            continue;
        note_kept_cells(vector);
        if (call_kernel(vector, SLOT_FILL) && !report_missing_write(vector))
            put_result(vector, PP_PLUGIN_DONE);
    }
    put('\n');
}
