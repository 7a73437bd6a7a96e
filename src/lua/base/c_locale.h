/* Lua compares strings, changes their case and converts numbers by the C library's locale. So that
 * a mod does the same on every machine, its thread is switched to the "C" locale while it runs. */
#ifndef GMBL_C_LOCALE_H
#define GMBL_C_LOCALE_H

#include <stdbool.h>

/* It starts as all zeroes. */
typedef struct gmbl_locale_switch {
    bool is_switched;
#ifdef _WIN32
    int host_mode;
    char host_name[1024];
#else
    void *c_locale, *host_locale;
#endif
} gmbl_locale_switch;

/* Call before the first switch; calling it again does nothing. False if memory runs out. */
bool gmbl_prepare_locale_switch(gmbl_locale_switch *locales);
void gmbl_free_locale_switch(gmbl_locale_switch *locales);

/* Each of these does nothing if its locale is in use already. */
void gmbl_use_c_locale(gmbl_locale_switch *locales);
void gmbl_use_host_locale(gmbl_locale_switch *locales);

#endif
