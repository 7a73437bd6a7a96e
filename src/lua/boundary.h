/* What the bindings ask of the code that loads mods and reads sheets, beyond gambeson_lua.h.
 *
 * A host may run on another Lua than its mods do, so these calls are plain C and take no lua_State.
 * A list or map that one of them returns is good until the next of them. */
#ifndef GMBM_BOUNDARY_H
#define GMBM_BOUNDARY_H

#include <gambeson/gambeson_lua.h>

typedef enum gmbm_request_kind {
    GMBM_USE_PACK,
    GMBM_LOAD_MOD,
    GMBM_LOAD_FOLDER, /* a folder of mods */
    GMBM_LOAD_ANY,    /* a mod or a folder of mods */
    GMBM_LOAD_MEMORY,
    GMBM_RELOAD,
    GMBM_RELOAD_MEMORY
} gmbm_request_kind;

typedef struct gmbm_request {
    gmbm_request_kind kind;
    const char *const *subjects; /* paths or names */
    const gmb_lua_mod *mods;     /* in place of `subjects`, for mods in memory */
    size_t count;
    bool keeps_going; /* Each mod is a load of its own, and a failure is only listed. */
} gmbm_request;

typedef struct gmbm_load_result {
    gmb_value names;    /* of the mods that were asked for, in load order */
    gmb_value failures; /* each message, followed by the path of the mod that failed */
} gmbm_load_result;

/* Loads mods in the order of their dependencies, all or none. `result` may be NULL. */
gmb_status gmbm_load(gmb_world *world, const gmbm_request *request, gmbm_load_result *result);

/* The paths of a mod's files on disk that a load or a `require` has read or looked for. */
gmb_value gmbm_mod_files(const gmb_world *world, const char *name);

/* The text of a file of a pack or of a mod in memory, by the path that messages give it; or nil. */
gmb_value gmbm_mod_text(const gmb_world *world, const char *path);

/* world:setting. `caller` is the `mod` of the calling state's budget. It may return a failure. */
gmb_value gmbm_setting(void *caller, const char *key, gmb_value fallback);

typedef struct gmbm_sheet_request {
    gmb_kind kind;
    gmb_lua_file file; /* read from its path if it has no text */
    gmb_value options;
    void *caller; /* as for gmbm_setting; NULL for the host */
    bool patches;
    bool is_read_again; /* so its rows replace the ones that it had */
} gmbm_sheet_request;

typedef struct gmbm_sheet_result {
    gmb_value names;
    bool blames_row; /* After a failure, the message starts with the sheet's path and a row. */
} gmbm_sheet_result;

gmb_status gmbm_apply_sheet(gmb_world *world, const gmbm_sheet_request *request,
                            gmbm_sheet_result *result);

/* The sheets that the host has read from disk, oldest first, each as a list of its kind, its path,
 * whether it patches, and its `columns` or nil. */
gmb_value gmbm_host_sheets(const gmb_world *world);

typedef struct gmbm_csv_result {
    gmb_value rows; /* from the header on, each a list of its number and then its cells */
    char separator;
} gmbm_csv_result;

/* Reads any CSV file, whose header is the first row that has `header_cell`. */
gmb_status gmbm_read_csv(gmb_world *world, const char *path, const char *header_cell,
                         gmbm_csv_result *result);

typedef struct gmbm_csv_number {
    bool is_read;
    double value;
    const char *remark; /* what is wrong with the cell, or doubtful; NULL if nothing is */
} gmbm_csv_number;

/* Reads all the numbers of one file, which may end in '%', as a sheet's are read. */
void gmbm_read_csv_numbers(const char *const *cells, size_t count, char separator,
                           gmbm_csv_number *numbers);

#endif
