/* The command line, parsed and checked. */
#ifndef CLI_COMMAND_LINE_H
#define CLI_COMMAND_LINE_H

#include <stdbool.h>

enum { EXIT_USAGE = 2 };

typedef enum action {
    ACTION_RUN,
    ACTION_CHECK,
    ACTION_BALANCE,
    ACTION_HELP,
    ACTION_VERSION
} action;

/* The words point into argv. */
typedef struct word_list {
    const char **words;
    int count;
} word_list;

typedef struct options {
    action action;
    int argc;
    char **argv;
    int script;         /* the script's index in argv, or 0; its arguments follow it */
    word_list packs;    /* --use */
    word_list mods;     /* --mod */
    word_list settings; /* --set */
    word_list chunks;   /* -e */
    word_list paths;    /* what check and balance work on */
    long long seed;
    bool prompt, watch;

    /* The rest go with balance. A number that was not given is 0. */
    const char *balance_option; /* the name of the last such option that was given, or NULL */
    word_list patches;          /* --with */
    const char *against, *sweep;
    long long runs, within;
    bool csv, decimal_comma, exact;
} options;

extern const char options_help[];

/* Returns 0, or an exit status after saying what is wrong. Call options_free either way. */
int options_parse(options *parsed, int argc, char **argv);
void options_free(options *parsed);

#endif
