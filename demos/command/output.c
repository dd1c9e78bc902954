#include "output.h"

#include "cell.h"
#include "console.h"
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
    *output = (draft){0};
    if (is_dash(path) || system_is_standard_output(path))
        output->file = stdout;
    if (output->file || system_open_draft(output, path))
        return true;
    cannot_write(path);
    output_abandon(output);
    return false;
}

bool output_flush(FILE *file, const char *path) {
    if (fflush(file) == 0 && !ferror(file))
        return true;
    cannot_write(path);
    clearerr(file); /* so that it is reported once */
    return false;
}

static void forget_temporary(draft *output) {
    system_release_draft();
    free(output->temporary);
    output->temporary = NULL;
}

/* Once the target is touched, the draft may be the only whole copy, so a failure leaves it. */
static bool copy_into_target(draft *output, FILE *from) {
    FILE *to = fopen(output->target, "r+b");
    if (!to)
        return false;
    system_release_draft();
    char bytes[BUFSIZ];
    bool copied = fseek(from, 0, SEEK_SET) == 0;
    while (copied && !feof(from)) {
        size_t count = fread(bytes, 1, sizeof bytes, from);
        copied = !ferror(from) && fwrite(bytes, 1, count, to) == count;
    }
    copied = copied && system_settle(to);
    fclose(to);
    if (!copied)
        forget_temporary(output);
    return copied;
}

static bool commit(draft *output) {
    if (output->target && !system_settle(output->file))
        return false;
    FILE *file = output->file;
    if (output->in_place)
        return copy_into_target(output, file);
    output->file = NULL;
    if (fclose(file) != 0 || (output->target && !system_move(output->temporary, output->target)))
        return false;
    forget_temporary(output);
    return true;
}

bool output_close(draft *output, const char *path) {
    bool done = output_flush(output->file, path) &&
                (output->file == stdout || commit(output) || cannot_write(path));
    output_abandon(output);
    return done;
}

void output_abandon(draft *output) {
    if (output->file && output->file != stdout)
        fclose(output->file);
    if (output->temporary)
        remove(output->temporary);
    forget_temporary(output);
    free(output->target);
    *output = (draft){0};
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
