/* Results that were computed elsewhere, to be looked up by id. They wait in a temporary file. */
#ifndef BACKEND_ARCHIVE_H
#define BACKEND_ARCHIVE_H

#include "backend/protocol.h"
#include "operation/operation.h"

/* The key of a hello that says which run stored it. Files of different runs can be read together. */
#define RUN_KEY "run"

typedef struct Archive Archive;

/* Reads files of results in any order; "-" is standard input. Lines that are not results are
 * passed over, with a warning if they look like damaged ones. A file without any is an error.
 * `paths` must not be empty. */
Archive *archive_read(char **paths, GError **error);
/* The same, for a run that may have ended before its first result. */
Archive *archive_read_unfinished(char **paths, GError **error);
void archive_free(Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)

/* From the files' answers to hello, which must agree. Its name is never NULL. */
const Identity *archive_identity(const Archive *archive);

/* That answer itself, or NULL. It has a RUN_KEY only if the files agree on it. */
json_object *archive_hello(const Archive *archive);

/* The results as they were read, each once. The caller frees a line. */
guint archive_count(const Archive *archive);
json_object *archive_line(Archive *archive, guint number, GError **error);

/* Fails if a device's answer to that id is to another case, as in the log of an older build. */
bool archive_check_vector(const Archive *archive, const char *id, int digest, GError **error);

/* Hands over the answer to a case, which is a crash if a device stopped in it. False if there is
 * none. */
bool archive_take(Archive *archive, const Operation *operation, Answer *answer);

/* What a device's other calls gave in that case, if they did not all give the same; or NULL. */
Result *archive_other_call(Archive *archive, const char *id);

/* Whether a device's log shows that it stopped in the case. */
bool archive_stopped_in(const Archive *archive, const char *id);

/* Warns of each result that has not been taken, and returns their number. */
uint64_t archive_warn_of_strays(const Archive *archive);

#endif
