#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "base/c_locale.h"

#include <locale.h>

#ifdef _WIN32

#include <stdio.h>
#include <string.h>

bool gmbl_prepare_locale_switch(gmbl_locale_switch *locales)
{
    (void)locales;
    return true;
}

void gmbl_free_locale_switch(gmbl_locale_switch *locales)
{
    (void)locales;
}

/* Switching is slow here, so a host that is in the "C" locale anyway is left alone. */
void gmbl_use_c_locale(gmbl_locale_switch *locales)
{
    const char *name = locales->is_switched ? NULL : setlocale(LC_ALL, NULL);
    if (!name || strcmp(name, "C") == 0) return;
    snprintf(locales->host_name, sizeof locales->host_name, "%s", name);
    locales->host_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    locales->is_switched = true;
}

void gmbl_use_host_locale(gmbl_locale_switch *locales)
{
    if (!locales->is_switched) return;
    setlocale(LC_ALL, locales->host_name);
    if (locales->host_mode == _DISABLE_PER_THREAD_LOCALE) _configthreadlocale(locales->host_mode);
    locales->is_switched = false;
}

#else

#ifdef __APPLE__
#include <xlocale.h>
#endif

bool gmbl_prepare_locale_switch(gmbl_locale_switch *locales)
{
    if (!locales->c_locale) locales->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return locales->c_locale;
}

void gmbl_free_locale_switch(gmbl_locale_switch *locales)
{
    if (locales->c_locale) freelocale(locales->c_locale);
}

void gmbl_use_c_locale(gmbl_locale_switch *locales)
{
    if (!locales->is_switched) locales->host_locale = uselocale(locales->c_locale);
    locales->is_switched = true;
}

void gmbl_use_host_locale(gmbl_locale_switch *locales)
{
    if (locales->is_switched) uselocale(locales->host_locale);
    locales->is_switched = false;
}

#endif
