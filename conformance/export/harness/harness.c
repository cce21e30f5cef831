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

static void clear(void *object, size_t size)
{
    /* Volatile, or the compiler may call memset. */
    for (volatile unsigned char *byte = object; size > 0; size--)
        *byte++ = 0;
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

static void prepare(const HarnessVector *vector)
{
    clear(&call, sizeof call);
    clear(&parameters, sizeof parameters);
    for (int i = 0; i < vector->word_count; i++)
        parameters.words[vector->words[i].number] = vector->words[i].value;
    call.kind = vector->kind;
    if (call.kind >= PP_PLUGIN_IM2COL)
        call.columns = &parameters.columns;
    else if (call.kind >= PP_PLUGIN_ROI_POOL)
        call.roi = &parameters.roi;
    else
        call.pool = &parameters.pool;

    uint64_t *unused = pp_harness_arena;
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        pp_plugin_tensor *tensor = slot_tensor(slot, &call);
        slot_describe(slot, poolproof_plugin.layout, tensor);
        tensor->data = unused;
        slot_load(slot, tensor, SLOT_FILL);
        unused += (slot_bytes(slot) + 7) / 8;
    }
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

void pp_harness_run(void (*put)(char character))
{
    put_character = put;
    put('\n');
    put_hello();
    for (const HarnessVector *vector = pp_harness_vectors; vector->id; vector++) {
        put('\n');
        prepare(vector);
        int32_t answer = poolproof_plugin.run(&call);
        /* The kernel may have printed part of a line. */
        put('\n');
        put_result(vector, answer);
    }
    put('\n');
}
