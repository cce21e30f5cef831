/* Which convention a backend follows on each open question, over a whole run. */
#ifndef JUDGE_CONVENTIONS_H
#define JUDGE_CONVENTIONS_H

#include "judge/judge.h"

typedef struct {
    const Question *question;
    int64_t cases;                             /* that raised it and passed */
    int64_t fitting[QUESTION_MAX_CONVENTIONS]; /* of those, how many fit each convention */
} Habit;

/* The first convention that fits every case, or NULL if the backend is mixed. */
const Convention *habit_convention(const Habit *habit);

/* That convention's name, or "mixed". */
const char *habit_name(const Habit *habit);

/* A GArray of Habit, sorted by the question's name. The caller serialises access. */
GArray *habits_new(void);
void habits_add(GArray *habits, const Verdict *verdict);
void habits_merge(GArray *habits, const GArray *others);

#endif
