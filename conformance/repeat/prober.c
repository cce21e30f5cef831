#include "repeat/prober.h"

#include "diagnosis/kind.h"

enum {
    CHEAP_RESTART = G_USEC_PER_SEC / 4,
    MOST_RESTART_TIME = 120 * G_USEC_PER_SEC,
    FEWEST_RESTARTS = 24, /* however long they take */
    MOST_UNSENT = 64,     /* then the run was interrupted, or the backend is gone */
};

void prober_allot(Prober *prober, int parts)
{
    const Inquest *left = &prober->left;
    gint64 time = MAX(left->deadline - g_get_monotonic_time(), 0);
    prober->kept_questions = left->questions - left->questions / parts;
    prober->kept_time = time - time / parts;
    prober->unsent = 0;
}

int64_t prober_questions(const Prober *prober)
{
    return MAX(prober->left.questions - prober->kept_questions, 0);
}

static bool has_time_for(const Prober *prober, gint64 delay)
{
    return prober_questions(prober) > 0 && prober->unsent < MOST_UNSENT &&
           g_get_monotonic_time() + delay < prober->left.deadline - prober->kept_time;
}

bool prober_may_ask(const Prober *prober)
{
    return has_time_for(prober, 0);
}

gint64 prober_restart_time(const Prober *prober)
{
    return prober->restarts ? prober->restart_time / prober->restarts : prober->left.start_time;
}

bool prober_restarts_cheaply(const Prober *prober)
{
    return prober_restart_time(prober) <= CHEAP_RESTART;
}

bool prober_must_restart(Prober *prober)
{
    if (!prober->left.restart || !has_time_for(prober, prober_restart_time(prober)))
        return false;
    if (prober->fresh)
        return true;
    gint64 began = g_get_monotonic_time();
    prober->left.restart(prober->left.backend);
    prober->restart_time += g_get_monotonic_time() - began + prober->left.start_time;
    prober->restarts++;
    return prober->fresh = true;
}

bool prober_restart(Prober *prober)
{
    return (prober->restarts - prober->forgiven.restarts < FEWEST_RESTARTS ||
            prober->restart_time - prober->forgiven.time < MOST_RESTART_TIME) &&
           prober_must_restart(prober);
}

void prober_renew_restarts(Prober *prober)
{
    prober->forgiven.restarts = prober->restarts;
    prober->forgiven.time = prober->restart_time;
}

void retry_clear(Retry *retry)
{
    answer_clear(&retry->answer);
    *retry = (Retry){0};
}

static Retry send_case(Prober *prober, const Case *test)
{
    if (!prober_may_ask(prober))
        return (Retry){0};
    prober->left.questions--;
    Retry retry = {.alone = prober->fresh, .answer = prober->left.ask(prober->left.backend, test)};
    const Result *result = retry.answer.result;
    bool unsent = result && result->status == RESULT_UNSUPPORTED && !result->error;
    prober->unsent = unsent ? prober->unsent + 1 : 0;
    prober->fresh = false;
    retry.asked = !unsent && !retry.answer.adapter_fault;
    return retry;
}

Retry prober_ask(Prober *prober, const Case *test, const Operation *operation)
{
    Retry retry = send_case(prober, test);
    Terms terms = terms_for(prober->profile, prober->strict, test);
    if (retry.asked)
        retry.verdict = judge(operation, &retry.answer, &terms);
    return retry;
}

Retry ask_steadily(Prober *prober, const Case *test, const Operation *operation)
{
    enum {
        MOST_TRIES = 5,
        AGREEING = 3,
    };
    prober_restart(prober);
    Retry kept = prober_ask(prober, test, operation);
    for (int tries = 1, agreeing = 1; tries < MOST_TRIES && agreeing < AGREEING; tries++) {
        if (!kept.asked || !verdict_failed(&kept.verdict) || ends_process(kept.answer.mishap))
            break;
        Retry again = prober_ask(prober, test, operation);
        bool agrees = answer_digest(&again.answer) == answer_digest(&kept.answer);
        agreeing += agrees;
        bool replaces =
            again.asked && !agrees && (agreeing == 1 || !verdict_failed(&again.verdict));
        retry_clear(replaces ? &kept : &again);
        kept = replaces ? again : kept;
    }
    return kept;
}

void prober_tell(Prober *prober, const Case *test)
{
    Retry retry = send_case(prober, test);
    retry_clear(&retry);
}

bool retry_shows(const Retry *retry, Symptom symptom)
{
    return retry->asked && verdict_failed(&retry->verdict) &&
           kind_of(retry->verdict.symptom) == kind_of(symptom);
}

static uint64_t digest_with(uint64_t digest, const void *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    return (digest + g_bytes_hash(bytes)) * UINT64_C(0x9e3779b97f4a7c15);
}

uint64_t answer_digest(const Answer *answer)
{
    const Result *result = answer->result;
    uint64_t digest = result ? SYMPTOM_COUNT + result->status : answer->mishap;
    for (int i = 0; result && i < result->output_count; i++) {
        const Tensor *output = result->outputs[i];
        if (!output)
            continue;
        digest = digest_with(digest, output->shape.size,
                             (size_t)output->shape.rank * sizeof *output->shape.size);
        if (output->data)
            digest = digest_with(digest, output->data, tensor_byte_count(output));
    }
    return digest;
}
