/* The wording of refusals. Each operator family has a table in a file of its own. */
#ifndef TEXT_SENTENCES_H
#define TEXT_SENTENCES_H

#include <stdint.h>

enum blame {
    INVALID,     /* the request is at fault */
    UNSUPPORTED, /* the request is past a limit of this library */
};

/* In `text`, {axis}, {value} and {limit} stand for those fields of the status. {on_axis} is
 * " on axis 2", or nothing where the status has no axis. {y_or_x} and {dldt_key} are the
 * axis as Tesseract and dldt name it. */
typedef struct sentence {
    int32_t rule;
    enum blame blame;
    const char *text;
} sentence;

/* Each table ends with an entry whose text is NULL. */
extern const sentence ppi_core_sentences[];
extern const sentence ppi_pool_sentences[];
extern const sentence ppi_roi_sentences[];
extern const sentence ppi_columns_sentences[];
extern const sentence ppi_systems_sentences[];

#endif
