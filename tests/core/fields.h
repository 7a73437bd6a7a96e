/* Definitions and options, written as briefly in C as they are in Lua. */
#ifndef TESTS_FIELDS_H
#define TESTS_FIELDS_H

#include <gambeson/gambeson.h>

/* These last until the end of the enclosing block. */
#define MAP(...) GMB_MAP_OF(((const gmb_field[]){__VA_ARGS__}))
#define LIST(...) GMB_LIST_OF(((const gmb_value[]){__VA_ARGS__}))

#define FIELD(key, value) ((gmb_field){(key), (value)})
#define NUMBER(key, number) FIELD(key, gmb_number(number))
#define TEXT(key, text) FIELD(key, gmb_string(text))
#define FLAG(key, flag) FIELD(key, gmb_boolean(flag))
#define ACTOR(key, actor) FIELD(key, gmb_actor_value(actor))
#define HOOK(key, function, context) FIELD(key, gmb_function(function, context))
#define ONLY(key, text) FIELD(key, LIST(gmb_string(text)))
#define TABLE(key, ...) FIELD(key, MAP(__VA_ARGS__))
#define EMPTY(key) FIELD(key, gmb_map(NULL, 0))

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#endif
