/* --expect EVENT[KEY=VALUE,...]=COUNT. Every function reports its own failure. */
#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <waygate/waygate.h>

typedef struct event_filter {
    const wg_event_key *key; /* NULL for the frame */
    char *id;                /* for a key that is an entity; NULL stands for null */
    double number;           /* for any other */
} event_filter;

typedef struct expectation {
    char *subject; /* the event and its filters, as they were typed */
    wg_event_type type;
    event_filter *filters;
    size_t filter_count;
    int64_t count; /* negative for "at least one" */
} expectation;

/* Free it whatever this returns. */
bool expectation_parse(expectation *expected, const char *text);
void expectation_free(expectation *expected);

/* Whether no run could meet both. */
bool expectations_conflict(const expectation *a, const expectation *b);

/* A misspelt id would meet a count of 0 for ever. */
void expectation_warn_of_strangers(const expectation *expected, const wg_world *world);

bool expectation_matches(const expectation *expected, const wg_world *world, const wg_event *event);
bool expectation_is_met(const expectation *expected, int64_t matches);

/* Whether a type of event is silent until it is enabled, and printed only with --all-events. */
bool is_opt_in(wg_event_type type);

void list_events(FILE *stream);

#endif
