#include "judge/conventions.h"

#include <string.h>

const Convention *habit_convention(const Habit *habit)
{
    for (int i = 0; i < question_convention_count(habit->question); i++)
        if (habit->fitting[i] == habit->cases)
            return &habit->question->conventions[i];
    return NULL;
}

const char *habit_name(const Habit *habit)
{
    const Convention *convention = habit_convention(habit);
    return convention ? convention->name : "mixed";
}

GArray *habits_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Habit));
}

static Habit *habit_for(GArray *habits, const Question *question)
{
    guint place = 0;
    for (; place < habits->len; place++) {
        Habit *habit = &g_array_index(habits, Habit, place);
        if (habit->question == question)
            return habit;
        if (strcmp(habit->question->name, question->name) > 0)
            break;
    }
    Habit fresh = {.question = question};
    g_array_insert_val(habits, place, fresh);
    return &g_array_index(habits, Habit, place);
}

void habits_add(GArray *habits, const Verdict *verdict)
{
    for (int i = 0; i < verdict->evidence_count; i++) {
        Habit *habit = habit_for(habits, verdict->evidence[i].question);
        habit->cases++;
        for (int convention = 0; convention < QUESTION_MAX_CONVENTIONS; convention++)
            habit->fitting[convention] += (verdict->evidence[i].fits >> convention) & 1;
    }
}

void habits_merge(GArray *habits, const GArray *others)
{
    for (guint i = 0; i < others->len; i++) {
        const Habit *other = &g_array_index(others, Habit, i);
        Habit *habit = habit_for(habits, other->question);
        habit->cases += other->cases;
        for (int convention = 0; convention < QUESTION_MAX_CONVENTIONS; convention++)
            habit->fitting[convention] += other->fitting[convention];
    }
}
