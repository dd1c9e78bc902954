/* The page: the files of page/, around the verdict and a section for each check. */
#include "console.h"
#include "escape.h"
#include "findings.h"
#include "probe_page.h"

#include <errno.h>

static void put_count(FILE *file, size_t count, const char *what, const char *where) {
    fprintf(file, " %zu %s%s%s.", count, what, plural((double)count), where);
}

static void put_verdict(const findings *found, FILE *file) {
    const track_verdict *track = found->track;
    fprintf(file, "<header class=\"%s\"><p id=\"verdict\"><b>%s</b>",
            has_passed(found) ? "passed" : "failed", has_passed(found) ? "Passed" : "Failed");
    if (found->table && found->table->count > 0)
        put_count(file, found->table->count, "fault", " on the table");
    else if (found->table)
        fputs(" No shot stuck or escaped.", file);
    if (track && track->failing > 0)
        put_count(file, track->failing, "fault", " on the track");
    else if (track)
        fputs(" Every gate is sound.", file);
    if (track && track->count > track->failing)
        put_count(file, track->count - track->failing, "shortcut", " to look at");
    if (found->failed_warnings > 0)
        put_count(file, found->failed_warnings, "warning", " under --strict");
    fputs("</p><h1>", file);
    put_xml_text(file, found->title, 200);
    fputs("</h1></header>\n", file);
}

bool write_probe_page(void *user, FILE *file) {
    const findings *found = user;
    fwrite(page_head, 1, sizeof page_head, file);
    put_verdict(found, file);
    bool track_first = found->track && found->track->failing > 0;
    if (track_first)
        put_track_section(found->track, file);
    bool whole = !found->table || put_table_section(found->table, file);
    if (found->track && !track_first)
        put_track_section(found->track, file);
    fwrite(page_tail, 1, sizeof page_tail, file);
    if (!whole)
        errno = ENOMEM;
    return whole;
}
