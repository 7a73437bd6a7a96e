#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "base/clock.h"

#ifdef _WIN32

#include <windows.h>

double gmbl_read_clock(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart / (double)per_second.QuadPart;
}

#else

#include <time.h>

double gmbl_read_clock(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
