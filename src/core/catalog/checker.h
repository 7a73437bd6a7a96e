/* One run of `check`: the statement that it stands at, and how a problem is reported. */
#ifndef GMBI_CHECKER_H
#define GMBI_CHECKER_H

#include "catalog/catalog.h"

typedef struct checker {
    const definition_catalog *catalog;
    void (*report_problem)(void *context, const gmb_problem *problem);
    void *context;
    const statement *declared;
    const catalog_entry *entry; /* what `declared` is part of */
    char text[LINE_SIZE];

    array name_uses; /* see known_names.c */
    size_t hint_count;
    const definition *template_that_rounds[ROUND_NEAREST + 1]; /* the first by name, or NULL */
} checker;

void gmbi_report_problem(checker *check, bool is_error);

/* Reports a problem with the present statement. The rest of the arguments are as for printf. */
#define PROBLEM(check, is_error, ...)                              \
    (gmbi_format((check)->text, sizeof(check)->text, __VA_ARGS__), \
     gmbi_report_problem(check, is_error))

/* The value that the statement itself gives the field, or nil. */
gmb_value gmbi_stated_value(const checker *check, const char *key);

#endif
