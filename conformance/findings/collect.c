#include <string.h>

#include "base/containers.h"
#include "findings/buckets.h"

static void bucket_free(void *data)
{
    Bucket *bucket = data;
    g_free(bucket->key);
    g_ptr_array_unref(bucket->fitting);
    g_hash_table_unref(bucket->refuted);
    case_free(bucket->smallest);
    answer_clear(&bucket->answer);
    g_free(bucket);
}

Findings *findings_new(const Profile *profile, bool strict)
{
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){profile, strict, g_tree_new_full(compare_texts, NULL, NULL, bucket_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return findings;
}

void findings_free(Findings *findings)
{
    g_tree_unref(findings->buckets);
    g_hash_table_unref(findings->censuses);
    g_free(findings);
}

static char *operator_key(const char *dialect, const char *op)
{
    return g_strconcat(dialect, " ", op, NULL);
}

const Census *findings_census(const Findings *findings, const Bucket *bucket)
{
    g_autofree char *key = operator_key(bucket->dialect, bucket->op);
    return g_hash_table_lookup(findings->censuses, key);
}

static void count_in_census(Findings *findings, const Case *test, const Traits *traits)
{
    g_autofree char *key = operator_key(test->dialect, test->op);
    Census *census = g_hash_table_lookup(findings->censuses, key);
    if (!census) {
        census = g_new0(Census, 1);
        g_hash_table_insert(findings->censuses, g_steal_pointer(&key), census);
    }
    census_add(census, traits);
}

/* A case with values says more than an empty one or a bare shape, unless it is too large to read. */
static double size_of(const Case *test)
{
    double size =
        case_is_shape_only(test) || (test->inputs[0] && test->inputs[0]->cells == 0) ? 100 : 0;
    for (int i = 0; i < test->input_count; i++)
        if (test->inputs[i])
            size += test->inputs[i]->cells < 0 ? (double)INT64_MAX : (double)test->inputs[i]->cells;
    return size;
}

bool case_is_smaller(const Case *a, const Case *b)
{
    return size_of(a) != size_of(b) ? size_of(a) < size_of(b) : strcmp(a->id, b->id) < 0;
}

static Bucket *bucket_for(Findings *findings, const Case *test, const Diagnosis *diagnosis)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%s %s %s %s", test->dialect, test->op, diagnosis->kin, diagnosis->plain);
    for (guint i = 0; i < diagnosis->fitting->len; i++)
        g_string_append_printf(key, " %s", (const char *)diagnosis->fitting->pdata[i]);
    Bucket *bucket = g_tree_lookup(findings->buckets, key->str);
    if (bucket)
        return bucket;
    bucket = g_new(Bucket, 1);
    *bucket = (Bucket){.key = g_strdup(key->str),
                       .dialect = g_intern_string(test->dialect),
                       .op = g_intern_string(test->op),
                       .symptom = diagnosis->symptom,
                       .plain = diagnosis->plain,
                       .kin = diagnosis->kin,
                       .fitting = g_ptr_array_ref(diagnosis->fitting),
                       .refuted = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_tree_insert(findings->buckets, bucket->key, bucket);
    return bucket;
}

void findings_add(Findings *findings, const Case *test, const Answer *answer,
                  const Diagnosis *diagnosis)
{
    count_in_census(findings, test, &diagnosis->traits);
    if (diagnosis->symptom == SYMPTOM_NONE)
        return;
    Bucket *bucket = bucket_for(findings, test, diagnosis);
    Envelope envelope = envelope_of(&diagnosis->traits);
    envelope_merge(&bucket->envelope, &envelope);
    bucket->worst = worse_error(bucket->worst, diagnosis->worst);
    for (guint i = 0; i < diagnosis->refuted->len; i++) {
        void *cause = diagnosis->refuted->pdata[i];
        int64_t *count = g_hash_table_lookup(bucket->refuted, cause);
        if (!count) {
            count = g_new0(int64_t, 1);
            g_hash_table_insert(bucket->refuted, cause, count);
        }
        ++*count;
    }
    if (!bucket->smallest || case_is_smaller(test, bucket->smallest)) {
        case_free(bucket->smallest);
        answer_clear(&bucket->answer);
        bucket->smallest = case_copy(test);
        bucket->answer = answer_copy(answer);
    }
}
