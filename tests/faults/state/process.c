/* What every backend with state keeps. */
#include "dialects/registry.h"
#include "tests/faults/state/stateful.h"

Process *process_new(const Stateful *backend, uint64_t seed)
{
    Process *process = g_new(Process, 1);
    *process = (Process){
        backend, .luck = random_from_text(backend->specimen.name),
        .cache = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)case_free)};
    process->luck.state += seed;
    return process;
}

/* Luck is not a state: a new process does not have the last one's. */
void process_restart(void *data)
{
    Process *process = data;
    process->number++;
    process->calls = 0;
    g_hash_table_remove_all(process->cache);
    g_clear_pointer(&process->first, case_free);
    g_clear_pointer(&process->last, case_free);
    g_clear_pointer(&process->last_result, result_free);
}

void process_free(Process *process)
{
    process_restart(process);
    g_hash_table_unref(process->cache);
    g_free(process);
}

static Answer answer_in_scope(Process *process, const Case *test, const Operation *operation)
{
    const Stateful *backend = process->backend;
    process->calls++;
    if (backend->answer)
        return backend->answer(process, test, operation);
    bool unlucky = random_between(&process->luck, 1, backend->one_in) == 1;
    return specimens_act((const Specimen *[]){unlucky ? &backend->specimen : NULL, NULL}, test,
                         operation);
}

Answer process_answer(void *data, const Case *test)
{
    Process *process = data;
    const Specimen *specimen = &process->backend->specimen;
    g_autoptr(Operation) operation = operation_from_case(test);
    Traits traits = traits_of(test, operation);
    if (process->first && g_strcmp0(process->first->instance, test->instance) != 0)
        g_clear_pointer(&process->first, case_free);
    bool computes =
        process->backend->meets_empty ? !operation->shape_only : operation_has_values(operation);
    if (!computes || !specimen_covers(specimen, test->dialect, test->op) ||
        !specimen_acts(specimen, operation, &traits))
        return (Answer){.result = operation_run(operation, PATH_REF)};

    Answer answer = answer_in_scope(process, test, operation);
    if (!answer.result) {
        process_restart(process);
        return answer;
    }
    if (!process->first && test->instance)
        process->first = case_copy(test);
    case_free(process->last);
    result_free(process->last_result);
    process->last = case_copy(test);
    process->last_result = result_copy(answer.result);
    return answer;
}

const Stateful *stateful_named(const char *name)
{
    const Stateful *const lists[] = {state_faults, race_faults, legal_with_state};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Stateful *each = lists[i]; each->specimen.name; each++)
            if (g_str_equal(each->specimen.name, name))
                return each;
    return NULL;
}
