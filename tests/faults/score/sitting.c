#include "tests/faults/score/sitting.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "dialects/registry.h"

static WaiverFile *waivers_from_text(const char *text)
{
    if (!text)
        return waiver_file_read(NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp(NULL, &path, &error);
    bool saved = descriptor >= 0 && close(descriptor) == 0 &&
                 g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error);
    WaiverFile *file = saved ? waiver_file_read(path, &error) : NULL;
    if (path)
        g_unlink(path);
    g_assert_no_error(error);
    return file;
}

typedef void Record(Exam *exam, const Case *test, const Operation *operation, const Answer *answer);

/* Takes over the case, which may be NULL. */
static void put_case(const Sitting *sitting, Exam *exam, Case *test, Record *record)
{
    if (!test)
        return;
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = sitting->ask(sitting->backend, test);
    record(exam, test, operation, &answer);
    case_free(test);
}

Grade sit(const Sitting *sitting, char **written)
{
    const Selection *selection = &sitting->selection;
    g_autoptr(CaseSuite) suite = suite_new(selection);
    g_autoptr(Waivers) waivers =
        waivers_new(waivers_from_text(sitting->waivers), written ? waivers_from_text(NULL) : NULL);
    Promises *promises = promises_new(selection, ORIGIN_SUITE);
    g_autoptr(Exam) exam = exam_new(selection->profile, false, waivers, promises);
    for (uint64_t place = 0; place < suite_places(suite); place++) {
        Case *test = suite_case_at(suite, place);
        if (test)
            promises_offer(promises, test, true);
        put_case(sitting, exam, test, exam_record);
    }
    g_autoptr(GPtrArray) rechecks = waivers_rechecks(waivers);
    for (guint i = 0; i < rechecks->len; i++)
        put_case(sitting, exam, exam_recheck_case(exam, rechecks->pdata[i]), exam_recheck);

    g_autoptr(GPtrArray) findings = findings_conclude(exam->findings, NULL);
    if (written)
        *written = waivers_render(waivers, findings);
    Roster *roster = roster_new();
    g_auto(Report) report = {.tally = exam->tally,
                             .findings = findings,
                             .waivers = waivers,
                             .migration = "",
                             .promises = promises,
                             .roster = roster};
    report_conclude(&report);
    roster_free(roster);
    promises_free(promises);
    return (Grade){report.conclusion, exam->tally->all.of[OUTCOME_WAIVED]};
}

void spoil_result(Result *result)
{
    Tensor *output = result && result->status == RESULT_OK ? result->outputs[0] : NULL;
    if (!output || !output->data || output->cells == 0)
        return;
    result->outputs[0] = tensor_copy(output);
    for (int64_t cell = 0; cell < output->cells; cell++)
        tensor_set(result->outputs[0], cell, tensor_get(output, cell) > 60 ? 11 : 119);
    tensor_unref(output);
}
