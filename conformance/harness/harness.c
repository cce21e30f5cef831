#include "harness.h"

#include "harness_log.h"

/* A tensor or the scratch, between its canaries. */
typedef struct {
    const char *name;
    unsigned char *data;
    size_t size;
    int is_input;
} Buffer;

/* Static, to spare a small stack. */
static pp_plugin_call call;
static pp_pool_geometry geometry;
static int has_geometry; /* from the plugin's shape function */
static union {
    CallParameters all;
    uint32_t words[sizeof(CallParameters) / sizeof(uint32_t)];
} parameters;
static Buffer buffers[SLOT_PLACES + 1];
static int buffer_count;
static const HarnessVector *last_done; /* the vector of the kernel's last call, if that was done */

static void set_bytes(void *object, size_t size, unsigned char value)
{
    /* Volatile, or the compiler may call memset. */
    for (volatile unsigned char *byte = object; size > 0; size--)
        *byte++ = value;
}

static void put_hello(void)
{
    put_text("{\"id\":\"hello\",\"status\":\"ok\",\"protocol\":1,\"kernel_only\":true");
    put_text(poolproof_plugin.layout == PP_LAYOUT_CHANNELS_LAST ? ",\"channels_last\":true"
                                                                : ",\"channels_last\":false");
    put_text(poolproof_plugin.scratch_size ? ",\"scratch\":true" : "");
    put_text(poolproof_plugin.shape ? ",\"shape_function\":true" : "");
    put_text(",\"harness\":{\"alignment\":");
    put_number(pp_harness_setup.alignment);
    put_text(",\"may_read_past\":");
    put_number(pp_harness_setup.may_read_past);
    put_character('}');
    put_field(",\"name\":", poolproof_plugin.name);
    put_field(",\"version\":", poolproof_plugin.version);
    if (poolproof_plugin.profile) {
        put_text(",\"profile\":");
        put_text(poolproof_plugin.profile);
    }
    put_text("}");
    put_character('\n');
}

static void put_identity(const HarnessVector *vector)
{
    put_text("{\"id\":");
    put_text(vector->id);
    put_text(",\"vector\":");
    put_number(vector->digest);
}

/* Each vector ends in one line that starts so, after its last call. */
static void start_result(const HarnessVector *vector, const char *status)
{
    put_text(HARNESS_RETURNED);
    put_character('\n');
    put_identity(vector);
    put_field(",\"status\":", status);
}

static void start_mishap(const HarnessVector *vector, const char *symptom)
{
    start_result(vector, "crash");
    put_field(",\"symptom\":", symptom);
    put_text(",\"error\":\"");
}

static void put_refusal(const HarnessVector *vector, int32_t answer, const char *who)
{
    start_result(vector, answer == PP_PLUGIN_UNSUPPORTED ? "unsupported" : "rejected");
    if (answer != PP_PLUGIN_UNSUPPORTED) {
        put_text(",\"error\":\"the ");
        put_text(who);
        put_text(" returned ");
        put_number(answer);
        put_character('"');
    }
    put_character('}');
}

static void begin_call(const HarnessVector *vector, int word_count)
{
    set_bytes(&call, sizeof call, 0);
    set_bytes(&parameters, sizeof parameters, 0);
    for (int i = 0; i < word_count; i++)
        parameters.words[vector->words[i].number] = vector->words[i].value;
    call_begin(&call, vector->kind, &parameters.all);
    call.continues =
        last_done && ((last_done == vector && vector->instance) ||
                      (last_done + 1 == vector && vector->instance == HARNESS_SAME_INSTANCE));
}

static int32_t find_geometry(const HarnessVector *vector)
{
    int32_t answer = PP_PLUGIN_UNSUPPORTED;
    if (poolproof_plugin.shape && vector->question_count) {
        begin_call(vector, vector->word_count + vector->question_count);
        set_bytes(&geometry, sizeof geometry, 0);
        answer =
            call_shape(&poolproof_plugin, &call, vector->type, &parameters.all.input, &geometry);
    }
    has_geometry = answer == PP_PLUGIN_DONE;
    return answer;
}

/* False if the answer has ended the vector, whose line is then written. */
static int ask_shape(const HarnessVector *vector)
{
    int32_t answer = find_geometry(vector);
    if (call_goes_on(answer, &geometry, vector->slot_count ? &vector->slots[SLOT_OUTPUT] : NULL))
        return 1;
    if (!has_geometry) {
        put_refusal(vector, answer, "shape function");
        return 0;
    }
    start_result(vector, "ok");
    for (int axis = 0; axis < geometry.output.rank; axis++) {
        put_text(axis ? "," : ",\"sizes\":[");
        put_number(geometry.output.size[axis]);
    }
    put_text("]}");
    return 0;
}

/* At an odd multiple of the profile's alignment, which is no better than was promised. A skew
 * counts only where there is none. */
static void *add_buffer(unsigned char *unused, const char *name, size_t size, size_t element,
                        size_t skew, int is_input, unsigned char poison)
{
    unsigned char *data = unused + HARNESS_CANARIES;
    if (pp_harness_setup.alignment >= element) {
        uintptr_t alignment = pp_harness_setup.alignment;
        data += (alignment - (uintptr_t)data) & (2 * alignment - 1);
    } else if (skew) {
        data += (skew - (uintptr_t)data) % SLOT_SKEW_PERIOD;
    }
    set_bytes(data - HARNESS_CANARIES,
              HARNESS_CANARIES + size + harness_trail(&pp_harness_setup, is_input), poison);
    Buffer *buffer = &buffers[buffer_count++];
    buffer->name = name;
    buffer->size = size;
    buffer->is_input = is_input;
    return buffer->data = data;
}

static void put_scratch_failure(const HarnessVector *vector)
{
    if (call.scratch_size < 0) {
        start_mishap(vector, "malformed");
    } else {
        start_result(vector, "unsupported");
        put_text(",\"adapter_fault\":true,\"error\":\"the kernel ");
    }
    put_text("asked for ");
    put_number(call.scratch_size);
    put_text(" bytes of scratch");
    if (call.scratch_size > 0) {
        put_text("; make room by compiling vectors.c with -DPP_HARNESS_SCRATCH=");
        put_number((int64_t)harness_room(&pp_harness_setup, (size_t)call.scratch_size, 0));
    }
    put_text("\"}");
}

/* False if there can be no such scratch as the plugin asks for. */
static int prepare(const HarnessVector *vector, unsigned char fill, unsigned char dirt,
                   unsigned char poison)
{
    begin_call(vector, vector->word_count);
    if (has_geometry)
        call_adopt_pads(&parameters.all.operation.pool, &geometry);
    unsigned char *arena = (unsigned char *)pp_harness_arena;
    size_t used = 0;
    buffer_count = 0;
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        pp_plugin_tensor *tensor = slot_tensor(slot, &call);
        slot_describe(slot, poolproof_plugin.layout, tensor);
        tensor->data = add_buffer(arena + used, slot_name(slot), slot_span_bytes(slot),
                                  slot_cell_bytes(slot), slot->skew, !slot->is_output, poison);
        slot_load(slot, tensor, fill);
        used += harness_slot_room(&pp_harness_setup, slot);
    }

    call.scratch_size = poolproof_plugin.scratch_size ? poolproof_plugin.scratch_size(&call) : 0;
    size_t size = (size_t)call.scratch_size;
    if (call.scratch_size <= 0 ||
        harness_room(&pp_harness_setup, size, 0) > pp_harness_setup.arena_size - used)
        return call.scratch_size == 0;
    call.scratch = add_buffer(arena + used, "scratch", size, 1, 0, 0, poison);
    set_bytes(call.scratch, size, dirt);
    return 1;
}

static void put_stray_write(const HarnessVector *vector, const Buffer *buffer, ptrdiff_t byte)
{
    start_mishap(vector, "stray-write");
    put_text(byte < 0                      ? "wrote before the start of "
             : (size_t)byte < buffer->size ? "wrote to "
                                           : "wrote past the end of ");
    put_text(buffer->name);
    put_text(": at offset ");
    put_number(byte);
    put_text((size_t)byte < buffer->size ? ", inside its " : ", outside its ");
    put_number((int64_t)buffer->size);
    put_text(buffer->size == 1 ? " byte\"}" : " bytes\"}");
}

/* A long overrun reaches the next buffer's canaries too, so those that lie nearest to a buffer
 * are looked at first, and an input's last. */
static int report_dead_canary(const HarnessVector *vector, unsigned char poison)
{
    for (size_t gap = 0; gap < harness_trail(&pp_harness_setup, 1); gap++) {
        for (int is_input = 0; is_input <= 1; is_input++) {
            for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++) {
                if (buffer->is_input != is_input ||
                    gap >= harness_trail(&pp_harness_setup, is_input))
                    continue;
                ptrdiff_t past = (ptrdiff_t)(buffer->size + gap), before = -1 - (ptrdiff_t)gap;
                int overran = buffer->data[past] != poison;
                if (!overran && (gap >= HARNESS_CANARIES || buffer->data[before] == poison))
                    continue;
                put_stray_write(vector, buffer, overran ? past : before);
                return 1;
            }
        }
    }
    return 0;
}

static unsigned char *cell_of(const Slot *slot, size_t cell)
{
    const pp_plugin_tensor *tensor = slot_tensor(slot, &call);
    return (unsigned char *)tensor->data + slot_offset(slot, &tensor->view, cell);
}

static int report_changed_input(const HarnessVector *vector)
{
    for (int i = 0; i < vector->slot_count; i++) {
        const Slot *slot = &vector->slots[i];
        size_t width = slot_cell_bytes(slot), total = slot->is_output ? 0 : slot_bytes(slot);
        for (size_t byte = 0; byte < total; byte++) {
            const unsigned char *held = cell_of(slot, byte / width) + byte % width;
            if (*held != ((const unsigned char *)slot->values)[byte]) {
                put_stray_write(vector, &buffers[i], held - buffers[i].data);
                return 1;
            }
        }
    }
    return 0;
}

/* Poisons the cells of each view, so that any other byte in it was written to a gap. */
static int report_changed_gap(const HarnessVector *vector, unsigned char poison)
{
    for (int i = 0; i < vector->slot_count; i++) {
        const Slot *slot = &vector->slots[i];
        if (!slot->strides)
            continue;
        for (size_t cell = 0; cell < slot_cells(slot); cell++)
            set_bytes(cell_of(slot, cell), slot_cell_bytes(slot), poison);
        for (size_t byte = 0; byte < buffers[i].size; byte++) {
            if (buffers[i].data[byte] != poison) {
                put_stray_write(vector, &buffers[i], (ptrdiff_t)byte);
                return 1;
            }
        }
    }
    return 0;
}

static int holds_only(const Slot *slot, size_t cell, unsigned char fill)
{
    const unsigned char *bytes = cell_of(slot, cell);
    for (size_t byte = 0; byte < slot_cell_bytes(slot); byte++)
        if (bytes[byte] != fill)
            return 0;
    return 1;
}

static int is_judged(const HarnessVector *vector, const Slot *slot, size_t cell)
{
    return !cell_set_has(vector->unjudged[slot->place == SLOT_INDICES], cell);
}

/* The cells of an output that kept their filling in the first call. */
static unsigned char *kept_cells(const Slot *slot)
{
    return (unsigned char *)slot_tensor(slot, &call)->data + slot_bytes(slot) + HARNESS_CANARIES;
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
        size_t cells = slot->is_output ? slot_cells(slot) : 0;
        for (size_t cell = 0; cell < cells; cell++) {
            if (!cell_set_has(kept_cells(slot), cell) || !is_judged(vector, slot, cell) ||
                !holds_only(slot, cell, SLOT_FILL))
                continue;
            start_mishap(vector, "missing-write");
            put_text("left cell ");
            put_number((int64_t)cell);
            put_text(" of ");
            put_text(slot_name(slot));
            put_text(" as it was\"}");
            return 1;
        }
    }
    return 0;
}

/* FNV-1a of the judged cells, since there is no room for a copy of them. */
static uint32_t output_digest(const HarnessVector *vector)
{
    uint32_t digest = 2166136261U;
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        size_t cells = slot->is_output ? slot_cells(slot) : 0;
        for (size_t cell = 0; cell < cells; cell++) {
            size_t width = is_judged(vector, slot, cell) ? slot_cell_bytes(slot) : 0;
            for (size_t byte = 0; byte < width; byte++)
                digest = (digest ^ cell_of(slot, cell)[byte]) * 16777619U;
        }
    }
    return digest;
}

/* Ends an object that is begun. */
static void put_outputs(const HarnessVector *vector)
{
    put_text(",\"outputs\":[");
    int output = 0;
    for (const Slot *slot = vector->slots; slot < vector->slots + vector->slot_count; slot++) {
        if (!slot->is_output)
            continue;
        put_text(output ? "," : "");
        put_text(vector->headings[output++]);
        put_base64(slot, slot_tensor(slot, &call));
        put_text("\"}");
    }
    put_text("]}");
}

/* False if the call has ended the vector, whose line is then written. `fill` is for the outputs,
 * `dirt` for scratch and `poison` for the canaries. */
static int call_kernel(const HarnessVector *vector, unsigned char fill, unsigned char dirt,
                       unsigned char poison)
{
    if (!prepare(vector, fill, dirt, poison)) {
        put_scratch_failure(vector);
        return 0;
    }
    int32_t answer = poolproof_plugin.run(&call);
    last_done = answer == PP_PLUGIN_DONE ? vector : NULL;
    if (report_dead_canary(vector, poison) || report_changed_input(vector) ||
        report_changed_gap(vector, poison))
        return 0;
    if (answer != PP_PLUGIN_DONE)
        put_refusal(vector, answer, "kernel");
    return answer == PP_PLUGIN_DONE;
}

/* After two calls with different values. Changes one thing at a time, and several times, since
 * values may also differ by chance. If it writes no line, the outputs are those of a usual call. */
static int report_stale_read(const HarnessVector *vector)
{
    enum {
        USUAL,
        OTHER_DIRT,
        OTHER_POISON,
        CHANGES
    };
    uint32_t digests[CHANGES];
    int steady = 1, change = USUAL;
    for (int calls = 0; calls <= CHANGES * CALL_CONFIRMATIONS; calls++) {
        if (!call_kernel(vector, SLOT_FILL, change == OTHER_DIRT ? CALL_OTHER_POISON : CALL_POISON,
                         change == OTHER_POISON ? CALL_OTHER_POISON : CALL_POISON))
            return 1;
        uint32_t digest = output_digest(vector);
        steady &= calls < CHANGES || digest == digests[change];
        digests[change] = digest;
        change = change == OTHER_POISON ? USUAL : change + 1;
    }
    int uses_scratch = digests[OTHER_DIRT] != digests[USUAL];
    if (!steady || (!uses_scratch && digests[OTHER_POISON] == digests[USUAL]))
        return 0;
    start_mishap(vector, "stale-read");
    put_text(uses_scratch ? CALL_USES_SCRATCH
                          : call_uses_poison(vector->slots, vector->slot_count));
    put_text("\"}");
    return 1;
}

/* What an earlier call leaves behind may spoil only the next. The first call's values are gone, so
 * this notes the later ones and makes that pair of calls again. False if that has ended the vector. */
static int repeat_first_call(const HarnessVector *vector, const HarnessVector *before)
{
    put_character('\n');
    put_text("{\"" HARNESS_OTHER_CALL "\":");
    put_identity(vector);
    put_field(",\"status\":", "ok");
    put_outputs(vector);
    put_character('}');
    put_character('\n');

    last_done = NULL;
    find_geometry(before);
    if (prepare(before, SLOT_FILL, CALL_POISON, CALL_POISON) &&
        poolproof_plugin.run(&call) == PP_PLUGIN_DONE)
        last_done = before;
    return ask_shape(vector) &&
           call_kernel(vector, SLOT_OTHER_FILL, CALL_OTHER_POISON, CALL_OTHER_POISON);
}

static void run_vector(const HarnessVector *vector)
{
    const HarnessVector *before = last_done;
    if (!ask_shape(vector) ||
        !call_kernel(vector, SLOT_OTHER_FILL, CALL_OTHER_POISON, CALL_OTHER_POISON))
        return;
    note_kept_cells(vector);
    uint32_t digest = output_digest(vector);
    if (!call_kernel(vector, SLOT_FILL, CALL_POISON, CALL_POISON) || report_missing_write(vector))
        return;
    if (digest != output_digest(vector) &&
        (report_stale_read(vector) || (before && !repeat_first_call(vector, before))))
        return;
    start_result(vector, "ok");
    put_outputs(vector);
}

/* Tells our own record from what the memory held, and from that of other vectors. */
static uint32_t seal_for(uint32_t number, uint32_t running)
{
    return pp_harness_setup.digest ^ (2 * number + running) * 2654435761U;
}

static void note_progress(volatile pp_harness_progress *progress, uint32_t number, uint32_t running)
{
    if (!progress)
        return;
    progress->stop = PP_HARNESS_RESET;
    progress->address = 0;
    progress->number = number;
    progress->running = running;
    progress->seal = seal_for(number, running);
}

static void run_vectors(uint32_t first, volatile pp_harness_progress *progress)
{
    for (uint32_t number = 1; pp_harness_vectors[number - 1].id; number++) {
        if (number < first)
            continue;
        const HarnessVector *vector = &pp_harness_vectors[number - 1];
        put_text("{\"running\":");
        put_text(vector->id);
        put_text(",\"number\":");
        put_number(number);
        put_character('}');
        note_progress(progress, number, 1);
        run_vector(vector);
        put_character('\n');
        note_progress(progress, number + 1, 0);
    }
}

static void greet(void (*put)(char character))
{
    put_character = put;
    last_done = NULL;
    put('\n');
    put_hello();
}

void pp_harness_run_from(void (*put)(char character), uint32_t first)
{
    greet(put);
    run_vectors(first, NULL);
}

void pp_harness_run(void (*put)(char character))
{
    pp_harness_run_from(put, 1);
}

static void put_stop(const HarnessVector *vector, uint32_t stop, uint32_t address)
{
    put_identity(vector);
    put_text(",\"status\":\"crash\",\"stopped\":true");
    put_field(",\"symptom\":", stop == PP_HARNESS_HANG ? "timeout" : "crash");
    put_text(",\"error\":\"the device ");
    put_text(stop == PP_HARNESS_HANG ? "hung" : stop == PP_HARNESS_FAULT ? "faulted" : "was reset");
    put_text(" in this case");
    if (address) {
        put_text(", at ");
        put_address(address);
    }
    put_text("\"}");
    put_character('\n');
}

void pp_harness_resume(void (*put)(char character), volatile pp_harness_progress *progress)
{
    uint32_t number = progress->number, running = progress->running, count = 0;
    while (pp_harness_vectors[count].id)
        count++;
    if (progress->seal != seal_for(number, running) || number - 1 >= count || running > 1) {
        number = 1;
        running = 0;
    }
    greet(put);
    if (running)
        put_stop(&pp_harness_vectors[number - 1], progress->stop, progress->address);
    note_progress(progress, number + running, 0);
    run_vectors(number + running, progress);
}
