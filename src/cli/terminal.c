#include "terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 80 };

bool terminal_is_attached(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

bool terminal_wants_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    if (no_color && no_color[0]) return false;
    return terminal_is_attached(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

int terminal_width(void)
{
    struct winsize size;
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_WIDTH;
}

void terminal_write_escaped(const char *text, FILE *stream)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if ((*byte < ' ' && *byte != '\n' && *byte != '\t') || *byte == 0x7F) {
            fprintf(stream, "\\x%02X", *byte);
        } else {
            fputc(*byte, stream);
        }
    }
}
