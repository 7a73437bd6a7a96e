/* Usage: scripts/bench [--quick] [SECTION...] */
#include "race.h"
#include "sections.h"

#include <string.h>

static const struct {
    const char *name;
    void (*measure)(void);
} sections[] = {{"match", measure_match},    {"c", measure_c},
                {"lua", measure_lua},        {"luajit", measure_luajit},
                {"horde", measure_horde},    {"growth", measure_growth},
                {"items", measure_items},    {"definitions", measure_definitions},
                {"frame", measure_frame},    {"odds", measure_odds},
                {"threads", measure_threads}};

static unsigned section_bit(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (strcmp(name, sections[i].name) == 0) return 1U << i;
    give_up(name, "not --quick, match, c, lua, luajit, horde, growth, items, definitions, frame, "
                  "odds or threads");
}

int main(int count, char **arguments)
{
    unsigned chosen = 0;
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--quick") == 0)
            quick_run = true;
        else
            chosen |= section_bit(arguments[i]);
    }
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (!chosen || chosen & 1U << i) sections[i].measure();
    return 0;
}
