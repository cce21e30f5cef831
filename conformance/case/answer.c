#include "case/answer.h"

#include "base/text.h"

static const char status_crash[] = "crash";
static const char adapter_fault[] = "adapter_fault";

const char *symptom_name(Symptom symptom)
{
    static const char *const names[SYMPTOM_COUNT] = {
        [SYMPTOM_NONE] = "none",
        [SYMPTOM_WRONG_SHAPE] = "wrong-shape",
        [SYMPTOM_WRONG_TYPE] = "wrong-type",
        [SYMPTOM_WRONG_VALUE] = "wrong-value",
        [SYMPTOM_WRONG_INDEX] = "wrong-index",
        [SYMPTOM_REFUSED_VALID] = "refused-valid",
        [SYMPTOM_ACCEPTED_INVALID] = "accepted-invalid",
        [SYMPTOM_UNSUPPORTED_CLAIMED] = "unsupported-in-profile",
        [SYMPTOM_CRASH] = "crash",
        [SYMPTOM_TIMEOUT] = "timeout",
        [SYMPTOM_MALFORMED] = "malformed",
        [SYMPTOM_STRAY_READ] = "stray-read",
        [SYMPTOM_STRAY_WRITE] = "stray-write",
        [SYMPTOM_MISSING_WRITE] = "missing-write",
        [SYMPTOM_STALE_READ] = "stale-read",
    };
    return names[symptom];
}

Answer answer_copy(const Answer *answer)
{
    return (Answer){answer->result ? result_copy(answer->result) : NULL, answer->mishap,
                    g_strdup(answer->detail), answer->adapter_fault};
}

void answer_clear(Answer *answer)
{
    g_clear_pointer(&answer->result, result_free);
    g_clear_pointer(&answer->detail, g_free);
}

Answer answer_mishap(Symptom mishap, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return (Answer){.mishap = mishap, .detail = g_utf8_make_valid(detail, -1)};
}

Answer answer_from_json(json_object *object)
{
    if (g_strcmp0(get_text(object, "status"), status_crash) == 0) {
        Symptom mishap = SYMPTOM_CRASH;
        for (Symptom each = SYMPTOM_CRASH; each < SYMPTOM_COUNT; each++)
            if (g_strcmp0(get_text(object, "symptom"), symptom_name(each)) == 0)
                mishap = each;
        return answer_mishap(mishap, "%s", text_or(get_text(object, "error"), "reported a crash"));
    }
    g_autoptr(GError) error = NULL;
    Result *result = result_from_json(object, &error);
    if (!result)
        return answer_mishap(SYMPTOM_MALFORMED, "%s", error->message);
    json_object *fault = json_object_object_get(object, adapter_fault);
    return (Answer){.result = result, .adapter_fault = json_object_get_boolean(fault)};
}

json_object *answer_to_json(const char *id, const Answer *answer)
{
    json_object *object =
        answer->result ? result_to_json(answer->result, ENCODING_BYTES) : json_object_new_object();
    if (answer->adapter_fault)
        put_flag(object, adapter_fault, true);
    if (answer->result)
        return object;
    put_text(object, "id", id);
    put_text(object, "status", status_crash);
    put_text(object, "symptom", symptom_name(answer->mishap));
    put_text(object, "error", answer->detail);
    return object;
}
