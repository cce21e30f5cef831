#include "suite/digest.h"

#include <inttypes.h>

#include "base/json.h"

/* Values are hashed as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static void add_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_bytes(GChecksum *checksum, const void *bytes, size_t count)
{
    g_checksum_update(checksum, bytes, (gssize)count);
}

static void add_tensor(GChecksum *checksum, const Tensor *tensor)
{
    add_text(checksum, tensor ? dtype_name(tensor->dtype) : "");
    if (!tensor)
        return;
    int64_t header[] = {tensor->shape.rank, tensor->quantised, tensor->data != NULL};
    add_bytes(checksum, header, sizeof header);
    add_bytes(checksum, tensor->shape.size, (size_t)tensor->shape.rank * sizeof(int64_t));
    if (tensor->quantised) {
        add_bytes(checksum, &tensor->scale, sizeof tensor->scale);
        add_bytes(checksum, &tensor->zero_point, sizeof tensor->zero_point);
    }
    if (tensor->placement.given) {
        add_bytes(checksum, tensor->placement.strides,
                  (size_t)tensor->shape.rank * sizeof(int64_t));
        add_bytes(checksum, &tensor->placement.offset, sizeof(int64_t));
    }
    if (tensor->data)
        add_bytes(checksum, tensor->data, tensor_byte_count(tensor));
}

void digest_add_case(Digest *digest, const Case *test)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    add_text(checksum, test->id);
    add_text(checksum, test->dialect);
    add_text(checksum, test->op);
    add_text(checksum, line_text(test->attributes));
    int64_t counts[] = {test->opset, test->output_count, test->input_count};
    add_bytes(checksum, counts, sizeof counts);
    for (int input = 0; input < test->input_count; input++)
        add_tensor(checksum, test->inputs[input]);
    if (test->before)
        add_text(checksum, line_text(test->before));
    const Quantisation *output = &test->output_quantisation;
    if (output->given) {
        add_bytes(checksum, &output->scale, sizeof output->scale);
        add_bytes(checksum, &output->zero_point, sizeof output->zero_point);
    }
    if (test->blanks.given)
        add_bytes(checksum, test->blanks.inputs, sizeof test->blanks.inputs);

    Digest hash;
    gsize size = sizeof hash.sum;
    g_checksum_get_digest(checksum, (guint8 *)hash.sum, &size);
    digest_merge(digest, &hash);
}

void digest_merge(Digest *digest, const Digest *part)
{
    digest->sum[0] += part->sum[0];
    digest->sum[1] += part->sum[1];
}

uint16_t digest_of_vector(const Case *test)
{
    Digest digest = {0};
    digest_add_case(&digest, test);
    return (uint16_t)digest.sum[0];
}

char *digest_text(const Digest *digest)
{
    return g_strdup_printf("%016" PRIx64 "%016" PRIx64, digest->sum[0], digest->sum[1]);
}
