#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for write */

#include "tests/fast/trial.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/fast/guarded.h"
#include "tests/fast/reach.h"
#include "tests/support/random.h"

/* An operand in one layout. */
typedef struct slot {
    const operand *given;
    const int64_t *offsets;
    tensor before, after;
    tensor settled; /* what the first run gave, where the reference's bits are not demanded */
} slot;

typedef struct stage {
    const trial *trial;
    layout layout;
    slot slots[MOST_OPERANDS];
    tensor placed[MOST_OPERANDS];
    bool reference_ran; /* it is slow, and the same whatever the path */
} stage;

/* Check's assertions are too slow for these loops, and could not report a touched guard page. */
static char running[1024];

#define DEMAND(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            char why[256];                                                                         \
            snprintf(why, sizeof why, __VA_ARGS__);                                                \
            ck_abort_msg("%s, in: %s", why, running);                                              \
        }                                                                                          \
    } while (0)

static void report_fault(int number)
{
    static const char heading[] = "\nmemory fault in: ";
    (void)!write(STDERR_FILENO, heading, sizeof heading - 1);
    (void)!write(STDERR_FILENO, running, strlen(running)); /* NOLINT(bugprone-signal-handler) */
    (void)!write(STDERR_FILENO, heading, 1);
    signal(number, SIG_DFL);
}

static void describe(const stage *s, const pp_fast *fast)
{
    snprintf(running, sizeof running, "%s on %s, %s, %d threads, exact %d, workspace %lld; %s",
             pp_fast_kernel_name(fast->kernel), pp_path_name(fast->wanted), layout_name(s->layout),
             (int)fast->threads, (int)fast->exact, (long long)fast->workspace_bytes,
             s->trial->description ? s->trial->description : "");
}

static void prepare(slot *s, const operand *given, layout which)
{
    *s = (slot){.given = given};
    const tensor *model = given->before ? given->before : given->after;
    if (!model)
        return;
    pp_view view =
        view_in(given->plain && which < NCHW_WITH_GAPS ? NCHW : which, model->view.shape);
    s->offsets = offsets_of(&view);
    s->before = s->after = s->settled = new_strided(model->type, view);
    if (given->before)
        scatter_cells(given->before, s->offsets, s->before.data);
    if (given->after) {
        s->after = new_strided(model->type, view);
        s->settled = new_strided(model->type, view);
        scatter_cells(given->after, s->offsets, s->after.data);
    }
}

static void place(stage *s)
{
    for (int i = 0; i < MOST_OPERANDS; i++) {
        const tensor *before = &s->slots[i].before;
        s->placed[i] = *before;
        if (!before->data)
            continue;
        placement where = (placement)draw(0, PLACEMENTS - 1);
        s->placed[i].data = new_guarded(buffer_size(before), element_size(before->type), where);
        memcpy(s->placed[i].data, before->data, buffer_size(before));
    }
}

static bool same_buffer(const tensor *a, const tensor *b)
{
    return !a->data || memcmp(a->data, b->data, buffer_size(a)) == 0;
}

static double element_at(const tensor *t, int64_t offset)
{
    tensor line = {t->type, {SHAPE(t->view.length), {1}, .length = t->view.length}, 0, t->data};
    return get(&line, offset);
}

static bool same_element(const tensor *a, const tensor *b, int64_t offset)
{
    if (a->type == I64)
        return ((int64_t *)a->data)[offset] == ((int64_t *)b->data)[offset];
    if (a->type == F32)
        return memcmp((char *)a->data + 4 * offset, (char *)b->data + 4 * offset, 4) == 0;
    return ((uint8_t *)a->data)[offset] == ((uint8_t *)b->data)[offset];
}

static void compare_cells(const stage *s, int i, const tensor *expected, bool may_round)
{
    const slot *out = &s->slots[i];
    for (int64_t cell = 0; cell < expected->cells; cell++) {
        int64_t offset = out->offsets[cell];
        if (same_element(&s->placed[i], expected, offset))
            continue;
        double value = element_at(&s->placed[i], offset), wanted = element_at(expected, offset);
        DEMAND((out->given->computes_nans && isnan(value) && isnan(wanted)) ||
                   (may_round && s->trial->tolerates(s->trial->context, cell, value)),
               "cell %lld of operand %d is %.9g, and %s %.9g", (long long)cell, i, value,
               expected == &out->after ? "the reference gives" : "one thread gives", wanted);
    }
}

static void check_operand(stage *s, int i, const pp_fast *fast, bool settled)
{
    const slot *out = &s->slots[i];
    const tensor *actual = &s->placed[i];
    bool may_round = !pp_fast_kernel_is_exact(fast->kernel) && s->trial->tolerates;
    const tensor *expected = may_round && settled ? &out->settled : &out->after;
    if (may_round && !settled && out->given->after)
        memcpy(out->settled.data, actual->data, buffer_size(actual));
    if (same_buffer(actual, expected))
        return;
    DEMAND(out->given->after, "operand %d, an input, was written", i);
    compare_cells(s, i, expected, may_round && !settled);
    if (actual->view.channel_block == 0) {
        scatter_cells(out->given->after, out->offsets, actual->data);
        DEMAND(same_buffer(actual, &out->after), "a gap in operand %d was written", i);
    }
}

/* Asks for the workspace, and makes the call with `shortfall` bytes fewer. */
static pp_fast run_once(stage *s, pp_fast fast, int64_t shortfall, bool settled)
{
    place(s);
    describe(s, &fast);
    fast.dry_run = 1;
    pp_status status = s->trial->call(&fast, s->placed, s->trial->context);
    DEMAND(status.rule == PP_OK, "the dry run was refused by rule %d", (int)status.rule);
    for (int i = 0; i < MOST_OPERANDS; i++)
        DEMAND(same_buffer(&s->placed[i], &s->slots[i].before), "a dry run wrote operand %d", i);

    int64_t needed = fast.workspace_needed;
    if (fast.kernel == 0 && needed == 0 && s->reference_ran) {
        DEMAND(free_guarded(), "a dry run wrote a byte next to a buffer");
        return fast;
    }
    fast.dry_run = 0;
    fast.workspace_bytes = needed - shortfall;
    placement where = (placement)draw(0, PLACEMENTS - 1);
    fast.workspace = needed ? new_guarded((size_t)fast.workspace_bytes, 1, where) : NULL;
    describe(s, &fast);
    status = s->trial->call(&fast, s->placed, s->trial->context);
    describe(s, &fast);
    DEMAND(status.rule == PP_OK, "the call was refused by rule %d", (int)status.rule);
    DEMAND(fast.workspace_needed == needed, "the dry run asked for %lld", (long long)needed);
    DEMAND(fast.taken == (fast.kernel ? fast.wanted : PP_PATH_REFERENCE), "it took path %d",
           (int)fast.taken);
    DEMAND(!fast.exact || pp_fast_kernel_is_exact(fast.kernel), "the kernel is not exact");
    for (int i = 0; i < MOST_OPERANDS; i++)
        check_operand(s, i, &fast, settled);
    note_reached(&fast);
    s->reference_ran |= fast.kernel == 0;
    DEMAND(free_guarded(), "a byte next to a buffer was written");
    return fast;
}

/* Returns how one thread ran. The reference has no threads. */
static pp_fast run_threads(stage *s, int32_t path, bool exact)
{
    pp_fast one = run_once(s, (pp_fast){.wanted = path, .threads = 1, .exact = exact}, 0, false);
    bool settled = !pp_fast_kernel_is_exact(one.kernel);
    for (int32_t threads = 2; one.kernel != 0 && threads <= MOST_THREADS; threads++) {
        pp_fast several = {.wanted = path, .threads = threads, .exact = exact};
        several = run_once(s, several, 0, settled);
        DEMAND(pp_fast_kernel_is_exact(several.kernel) == !settled, "threads changed the sums");
    }
    return one;
}

static void run_layout(const trial *t, layout which)
{
    stage s = {.trial = t, .layout = which};
    for (int i = 0; i < MOST_OPERANDS; i++)
        prepare(&s.slots[i], &t->operands[i], which);
    FOR_EACH_PATH (path) {
        pp_fast fast = run_threads(&s, path, false);
        if (!pp_fast_kernel_is_exact(fast.kernel))
            run_threads(&s, path, true);
        if (fast.workspace_needed > 0 && draw(0, 3) == 0)
            run_once(&s, (pp_fast){.wanted = path}, draw(0, 1) ? 1 : fast.workspace_needed, false);
    }
}

void run_trial(const trial *t)
{
    void (*previous)(int) = signal(SIGSEGV, report_fault);
    for (layout which = NCHW; which <= NCHW16C; which++)
        run_layout(t, which);
    run_layout(t, (layout)draw(NCHW_WITH_GAPS, ANY_STRIDES));
    signal(SIGSEGV, previous);
}
