/* Looks through the definitions for unknown names, likely mistakes and patches that clash. */
#ifndef GMBI_CHECK_H
#define GMBI_CHECK_H

#include "catalog/catalog.h"

typedef void problem_reporter(void *context, const gmb_problem *problem);

/* Problems come in the order in which their statements were made. */
gmb_status gmbi_check_catalog(definition_catalog *catalog, problem_reporter *report_problem,
                              void *context);

#endif
