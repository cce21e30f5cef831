/* A file of waivers. One that is read must be read again as --write-waivers writes it. */
#include "waivers/waivers.h"
#include "case/case_json.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lower_the_limits();
    const char *path = file_holding(data, size);
    g_autoptr(GError) error = NULL;
    WaiverFile *first = waiver_file_read(path, &error);
    if (!first) {
        assert_located(error, path, data, size);
        return 0;
    }
    g_autoptr(Waivers) waivers = waivers_new(first, waiver_file_read(NULL, NULL));
    g_autoptr(GPtrArray) no_findings = g_ptr_array_new();
    g_autofree char *text = waivers_render(waivers, no_findings);
    g_autoptr(WaiverFile) second =
        waiver_file_read(file_holding((uint8_t *)text, strlen(text)), &error);
    g_assert_no_error(error);
    g_assert_cmpuint(first->list->len, ==, second->list->len);
    for (guint i = 0; i < first->list->len; i++)
        g_assert_true(json_same(g_array_index(first->list, Waiver, i).source,
                                g_array_index(second->list, Waiver, i).source));
    return 0;
}
