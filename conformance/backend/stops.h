/* The cases in which a device stopped, as its log shows them: harness.h has the marks. */
#ifndef BACKEND_STOPS_H
#define BACKEND_STOPS_H

#include "base/json_lines.h"
#include "case/answer.h"

typedef struct Stops Stops;

Stops *stops_new(void);
void stops_free(Stops *stops);

/* For all that the reader of a log takes, in order. `object` is NULL for what is not one. */
void stops_read(Stops *stops, const LineReader *reader, json_object *object);
void stops_end_file(Stops *stops);

/* "FILE:LINE" where the case began and never returned; NULL if there is no such place. */
const char *stops_place(const Stops *stops, const char *id);

/* The crash of such a case, for a log that has no other word on it. */
Answer stops_answer(const Stops *stops, const char *id);

/* Adds to a mishap what the device printed between the start of the case and its stop. */
void stops_add_output(const Stops *stops, const char *id, Answer *mishap);

#endif
