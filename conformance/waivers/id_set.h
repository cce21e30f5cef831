/* A set of case ids, kept as numbers in series so that a whole run's ids fit in a few lines. */
#ifndef WAIVERS_ID_SET_H
#define WAIVERS_ID_SET_H

#include "base/json.h"

typedef struct IdSet IdSet;

IdSet *id_set_new(void);
void id_set_free(IdSet *set);

void id_set_add(IdSet *set, const char *id);
bool id_set_has(const IdSet *set, const char *id);
int64_t id_set_size(const IdSet *set);

/* Sorted by series and number. The caller frees the list. */
char **id_set_list(const IdSet *set);

/* ["a", ["onnx.MaxPool.float32.mixed.", "0-12,14", ".seed7"]]: whole ids, and series. */
json_object *id_set_to_json(const IdSet *set);

/* Adds such a list. `room` is how many more ids may be read, and goes down. */
bool id_set_read(IdSet *set, json_object *list, int64_t *room, GError **error);

#endif
