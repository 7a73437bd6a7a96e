/* getopt_long would change what the command accepts: it reads -e=CODE as the code "=CODE" and a
 * mistyped -watch as five options, and it takes abbreviations, which a later option could break. */
#include "command_line.h"

#include "platform.h"

#include <gambeson/gambeson.h>

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char options_help[] =
    "Usage: gambeson [options]                     open the prompt\n"
    "       gambeson [options] SCRIPT [ARG]...     run a Lua script (- is stdin)\n"
    "       gambeson [options] check PATH...       find the mistakes in mods\n"
    "       gambeson [options] balance FILE        compare targets against attacks\n"
    "\n"
    "Scripts and the prompt get the globals `gambeson` and `world`.\n"
    "\n"
    "Options:\n"
    "  --use PACK           load a built-in pack: ut99 or last_template (repeatable)\n"
    "  --mod PATH           load a mod, or a folder of mods (repeatable)\n"
    "  --set MOD.KEY=VALUE  choose one of a mod's settings (repeatable)\n"
    "  --seed N             seed the world's random numbers (default 0)\n"
    "  -e CODE              run CODE, before the script if there is one (repeatable)\n"
    "  -i                   open the prompt after the script or CODE\n"
    "  --watch              like -i, and reload edited mods before each line\n"
    "  -h, --help           show this help\n"
    "  --version            show the version\n"
    "\n"
    "Options of balance:\n"
    "  --csv                write CSV, one row per target and attack\n"
    "  --decimal-comma      like --csv, with semicolons and decimal commas\n"
    "  --runs N             fights per pair where chance plays a part (default 100)\n"
    "  --exact              work out the odds exactly where that is possible\n"
    "  --within N           add the chance of a kill within N hits\n"
    "  --with MOD           load MOD after FILE; show what it changes (repeatable)\n"
    "  --against OLD.csv    show what has changed since that report\n"
    "  --sweep NAME.FIELD=FROM:TO[:STEP]\n"
    "                       show the result for each value of a definition's field\n"
    "\n"
    "Exit status: 0 on success, 1 after an error, 2 for wrong usage.\n";

enum { MAX_COUNT = 1000000 };

typedef enum option {
    OPTION_USE,
    OPTION_MOD,
    OPTION_SET,
    OPTION_SEED,
    OPTION_CODE,
    OPTION_PROMPT,
    OPTION_WATCH,
    OPTION_HELP,
    OPTION_SHORT_HELP,
    OPTION_VERSION,
    OPTION_CSV,
    OPTION_DECIMAL_COMMA,
    OPTION_RUNS,
    OPTION_EXACT,
    OPTION_WITHIN,
    OPTION_WITH,
    OPTION_AGAINST,
    OPTION_SWEEP,
    OPTION_COUNT
} option;

static const struct {
    const char *name;
    bool takes_value, is_for_balance;
} known_options[OPTION_COUNT] = {
    [OPTION_USE] = {"--use", .takes_value = true},
    [OPTION_MOD] = {"--mod", .takes_value = true},
    [OPTION_SET] = {"--set", .takes_value = true},
    [OPTION_SEED] = {"--seed", .takes_value = true},
    [OPTION_CODE] = {"-e", .takes_value = true},
    [OPTION_PROMPT] = {.name = "-i"},
    [OPTION_WATCH] = {.name = "--watch"},
    [OPTION_HELP] = {.name = "--help"},
    [OPTION_SHORT_HELP] = {.name = "-h"},
    [OPTION_VERSION] = {.name = "--version"},
    [OPTION_CSV] = {"--csv", .is_for_balance = true},
    [OPTION_DECIMAL_COMMA] = {"--decimal-comma", .is_for_balance = true},
    [OPTION_RUNS] = {"--runs", .takes_value = true, .is_for_balance = true},
    [OPTION_EXACT] = {"--exact", .is_for_balance = true},
    [OPTION_WITHIN] = {"--within", .takes_value = true, .is_for_balance = true},
    [OPTION_WITH] = {"--with", .takes_value = true, .is_for_balance = true},
    [OPTION_AGAINST] = {"--against", .takes_value = true, .is_for_balance = true},
    [OPTION_SWEEP] = {"--sweep", .takes_value = true, .is_for_balance = true},
};

/* Prints the message, and `word` after it in quotes unless it is NULL. */
static int refuse(const char *message, const char *word, const char *suggestion)
{
    fprintf(stderr, "gambeson: %s", message);
    if (word) {
        fputs(" '", stderr);
        terminal_write_escaped(word, stderr);
        fputs("'", stderr);
    }
    if (suggestion) fprintf(stderr, " (did you mean '%s'?)", suggestion);
    fputs("\nTry 'gambeson --help'.\n", stderr);
    return EXIT_USAGE;
}

static bool read_integer(const char *text, long long low, long long high, long long *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return errno == 0 && end != text && *end == '\0' && *number >= low && *number <= high;
}

static void append(word_list *list, const char *word)
{
    list->words[list->count++] = word;
}

/* Whether `text` has the shape NAME.KEY=VALUE. The value may be empty. */
static bool is_setting(const char *text)
{
    const size_t equals = strcspn(text, "=");
    const size_t dot = strcspn(text, ".");
    return text[equals] == '=' && dot > 0 && dot + 1 < equals;
}

static int apply(options *parsed, option which, const char *value)
{
    if (known_options[which].is_for_balance) parsed->balance_option = known_options[which].name;
    switch (which) {
    case OPTION_USE: append(&parsed->packs, value); break;
    case OPTION_MOD: append(&parsed->mods, value); break;
    case OPTION_CODE: append(&parsed->chunks, value); break;
    case OPTION_WITH: append(&parsed->patches, value); break;
    case OPTION_SET:
        if (!is_setting(value)) return refuse("--set takes MOD.KEY=VALUE, not", value, NULL);
        append(&parsed->settings, value);
        break;
    case OPTION_SEED:
        if (read_integer(value, LLONG_MIN, LLONG_MAX, &parsed->seed)) break;
        return refuse("--seed takes a whole number, not", value, NULL);
    case OPTION_RUNS:
        if (read_integer(value, 1, MAX_COUNT, &parsed->runs)) break;
        return refuse("--runs takes a whole number from 1 to 1000000, not", value, NULL);
    case OPTION_WITHIN:
        if (read_integer(value, 1, MAX_COUNT, &parsed->within)) break;
        return refuse("--within takes a whole number from 1 to 1000000, not", value, NULL);
    case OPTION_SWEEP:
        if (parsed->sweep)
            return refuse("--sweep takes one field at a time, so leave out", value, NULL);
        if (!is_setting(value))
            return refuse("--sweep takes NAME.FIELD=FROM:TO[:STEP], not", value, NULL);
        parsed->sweep = value;
        break;
    case OPTION_AGAINST: parsed->against = value; break;
    case OPTION_PROMPT: parsed->prompt = true; break;
    case OPTION_WATCH: parsed->prompt = parsed->watch = true; break;
    case OPTION_CSV: parsed->csv = true; break;
    case OPTION_DECIMAL_COMMA: parsed->csv = parsed->decimal_comma = true; break;
    case OPTION_EXACT: parsed->exact = true; break;
    case OPTION_VERSION: parsed->action = ACTION_VERSION; break;
    default: parsed->action = ACTION_HELP; break;
    }
    return 0;
}

static int refuse_unknown(const char *word)
{
    const char *names[OPTION_COUNT];
    for (option which = 0; which < OPTION_COUNT; which++) {
        names[which] = known_options[which].name;
    }
    return refuse("unknown option", word, gmb_nearest(word, names, OPTION_COUNT));
}

/* Reads the option at `*index`, as "--name", "--name=value" or "--name value". */
static int read_option(options *parsed, int *index)
{
    const char *word = parsed->argv[*index];
    const size_t length = strcspn(word, "=");
    const char *value = word[length] ? word + length + 1 : NULL;
    for (option which = 0; which < OPTION_COUNT; which++) {
        const char *name = known_options[which].name;
        if (strlen(name) != length || strncmp(name, word, length) != 0) continue;
        if (!known_options[which].takes_value) {
            return value ? refuse("no value goes with", name, NULL) : apply(parsed, which, "");
        }
        if (!value) value = parsed->argv[++*index];
        return value ? apply(parsed, which, value) : refuse("a value must follow", name, NULL);
    }
    return refuse_unknown(word);
}

static void read_operand(options *parsed, int index, bool may_name_tool)
{
    const char *word = parsed->argv[index];
    if (parsed->action != ACTION_RUN) {
        append(&parsed->paths, word);
    } else if (may_name_tool && strcmp(word, "check") == 0) {
        parsed->action = ACTION_CHECK;
    } else if (may_name_tool && strcmp(word, "balance") == 0) {
        parsed->action = ACTION_BALANCE;
    } else {
        parsed->script = index;
    }
}

static int check_combination(const options *parsed)
{
    if (parsed->action != ACTION_BALANCE && parsed->balance_option) {
        return refuse("the report's options go with 'gambeson balance FILE', and one of them is",
                      parsed->balance_option, NULL);
    }
    if (parsed->against && parsed->patches.count > 0) {
        return refuse("--with and --against each say what to compare with, so give only one", NULL,
                      NULL);
    }
    if (parsed->sweep && (parsed->against || parsed->patches.count > 0)) {
        return refuse("--sweep is a comparison itself, so leave out --with and --against", NULL,
                      NULL);
    }
    if (parsed->action != ACTION_RUN && parsed->prompt) {
        return refuse("-i and --watch do not go with check or balance", NULL, NULL);
    }
    if (parsed->action == ACTION_CHECK && parsed->paths.count == 0) {
        return refuse("check needs the path of a mod, or of a folder of mods", NULL, NULL);
    }
    if (parsed->action == ACTION_BALANCE && parsed->paths.count != 1) {
        return refuse("balance needs one file, which returns targets and attacks", NULL, NULL);
    }
    return 0;
}

int options_parse(options *parsed, int argc, char **argv)
{
    *parsed = (options){.argc = argc, .argv = argv};
    word_list *const lists[] = {&parsed->packs,  &parsed->mods,  &parsed->settings,
                                &parsed->chunks, &parsed->paths, &parsed->patches};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        lists[i]->words = calloc((size_t)argc + 1, sizeof(const char *));
        if (!lists[i]->words) {
            perror("gambeson");
            return EXIT_FAILURE;
        }
    }

    bool options_ended = false;
    for (int index = 1; index < argc && !parsed->script; index++) {
        const char *word = argv[index];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            read_operand(parsed, index, !options_ended);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else {
            const int status = read_option(parsed, &index);
            if (status || parsed->action == ACTION_HELP || parsed->action == ACTION_VERSION)
                return status;
        }
    }
    /* The words after a script are its arguments, unless the only one is -i. */
    if (parsed->script && !options_ended && parsed->script == argc - 2 &&
        strcmp(argv[argc - 1], known_options[OPTION_PROMPT].name) == 0) {
        parsed->prompt = true;
        parsed->argc--;
    }
    if (parsed->action == ACTION_RUN && !parsed->script && parsed->chunks.count == 0) {
        parsed->prompt = true;
    }
    return check_combination(parsed);
}

void options_free(options *parsed)
{
    free(parsed->packs.words);
    free(parsed->mods.words);
    free(parsed->chunks.words);
    free(parsed->paths.words);
    free(parsed->settings.words);
    free(parsed->patches.words);
}
