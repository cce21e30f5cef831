/* The REPORT options, and the files that they name. */
#ifndef CLI_REPORT_FILES_H
#define CLI_REPORT_FILES_H

#include "report/report.h"

/* As typed. Any pointer may be NULL. */
typedef struct {
    char *json, *junit, *html;
    char *reproducers;
    char *waivers, *write_waivers;
    char *fail_on;
    char *results; /* these two are options of `run` alone */
    gboolean resume;
    gboolean strict, verbose;
} ReportOptions;

void report_options_add(ReportOptions *options, GOptionContext *context);
void report_options_clear(ReportOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportOptions, report_options_clear)

/* The tiers that --fail-on lets pass, by TIER_BIT. */
bool report_options_spared(const ReportOptions *options, unsigned *spared, GError **error);

/* Removes the earlier reports and results that a command line names, even if it was refused. */
void report_files_withdraw(char **argv);

/* Makes sure that this run's can be written without replacing each other or one of `inputs`, of
 * which any may be NULL. */
bool report_files_check(const ReportOptions *options, const char *const *inputs, size_t count,
                        GError **error);

/* Reads the waivers to apply, and those in the file that is to be written. */
Waivers *report_files_waivers(const ReportOptions *options, GError **error);

/* Writes the files, and prints the summary. */
bool report_files_write(const ReportOptions *options, const Report *report, GError **error);

#endif
