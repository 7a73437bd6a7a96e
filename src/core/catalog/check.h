/* Finds the names that nothing defines, and the likely mistakes, in a world's definitions. */
#ifndef GMBI_CHECK_H
#define GMBI_CHECK_H

#include "catalog/catalog.h"

typedef struct checker {
    const definition_catalog *catalog;
    void (*report_problem)(void *context, const gmb_problem *problem);
    void *context;
    const statement *declared;
    const catalog_entry *entry; /* what `declared` is part of */
    char text[LINE_SIZE];

    array name_uses; /* see index_known_names */
    size_t hint_count;
    const definition *template_that_rounds[ROUND_NEAREST + 1]; /* the first by name, or NULL */
} checker;

void gmbi_report_problem(checker *check, bool is_error);

/* Reports a problem with the present statement. The rest of the arguments are as for printf. */
#define PROBLEM(check, is_error, ...)                              \
    (gmbi_format((check)->text, sizeof(check)->text, __VA_ARGS__), \
     gmbi_report_problem(check, is_error))

/* Problems come in the order in which their statements were made. */
gmb_status gmbi_check_catalog(definition_catalog *catalog,
                              void (*report_problem)(void *, const gmb_problem *), void *context);

#endif
