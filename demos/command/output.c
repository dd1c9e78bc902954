#include "output.h"

#include "console.h"
#include "decoder.h"
#include "options.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

static bool cannot_write(const char *path) {
    return console_error("cannot write %s: %s", is_dash(path) ? "standard output" : path,
                         strerror(errno));
}

bool output_open(draft *output, const char *path) {
    *output = (draft){.file = stdout};
    return is_dash(path) || draft_open(output, path) || cannot_write(path);
}

bool output_flush(FILE *file, const char *path) {
    if (fflush(file) == 0 && !ferror(file))
        return true;
    cannot_write(path);
    clearerr(file); /* so that it is reported once */
    return false;
}

bool output_close(draft *output, const char *path) {
    if (!output_flush(output->file, path)) {
        output_abandon(output);
        return false;
    }
    return output->file == stdout || draft_commit(output) || cannot_write(path);
}

void output_abandon(draft *output) {
    if (output->file != stdout)
        draft_discard(output);
    output->file = NULL;
}

bool output_write(const char *path, bool (*write)(void *user, FILE *file), void *user) {
    draft output;
    if (!path || !output_open(&output, path))
        return !path;
    if (write(user, output.file) || ferror(output.file)) /* closing reports a failed write */
        return output_close(&output, path);
    console_error("cannot draw %s: %s", path, strerror(errno));
    output_abandon(&output);
    return false;
}

void print_exact(FILE *file, double value) {
    int earlier_error = errno; /* strtod sets it for a subnormal */
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    errno = earlier_error;
    fputs(text, file);
}

void print_json_string(FILE *file, const char *text) {
    bool valid = is_utf8(text); /* a file's name need not be */
    fputc('"', file);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == '"' || *at == '\\')
            fprintf(file, "\\%c", *at);
        else if (*at < ' ' || (*at >= 0x80 && !valid))
            fprintf(file, "\\u%04x", *at);
        else
            fputc(*at, file);
    }
    fputc('"', file);
}

void print_document(FILE *file, const char *text) {
    fputs(text, file);
    if (!*text || text[strlen(text) - 1] != '\n')
        fputc('\n', file);
}
