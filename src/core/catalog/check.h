/* Looks through the definitions for unknown names, likely mistakes and patches that clash. */
#ifndef GMBI_CHECK_H
#define GMBI_CHECK_H

#include "catalog/catalog.h"

/* Problems come in the order in which their statements were made. */
gmb_status gmbi_check_catalog(definition_catalog *catalog,
                              void (*report_problem)(void *, const gmb_problem *), void *context);

#endif
