/* Which field of a definition a sheet's heading stands for. */
#ifndef GMBL_COLUMNS_H
#define GMBL_COLUMNS_H

#include "base/arena.h"

enum { GMBL_MAX_FIELD_DEPTH = 4 };

typedef struct gmbl_column {
    size_t index;        /* of its cell in a row */
    const char *heading; /* as the sheet has it */
    const char *field;   /* the heading, or what the option `columns` makes of it */
    const char *keys[GMBL_MAX_FIELD_DEPTH];
    size_t depth;
    gmb_field_type type;
} gmbl_column;

/* Finds the keys and the type of a column that has its heading and field. */
gmb_status gmbl_read_column(gmb_world *world, gmbl_arena *memory, gmb_kind kind,
                            gmbl_column *column);

/* Whether the table at the column's first `depth` keys takes any name as a key, as a map by damage
 * type does. Other tables take fixed fields, or the positions of a list. */
bool gmbl_takes_any_key(gmb_kind kind, const gmbl_column *column, size_t depth);

/* 0 if the two are the same field. */
int gmbl_compare_column_keys(const gmbl_column *left, const gmbl_column *right);

/* By their keys, so that the columns of one table lie together. */
void gmbl_sort_columns(gmbl_column *columns, size_t count);

#endif
