/* Calls a function ten times a second, on a thread of its own, to show progress. */
#pragma once

#include <glib.h>

typedef struct Ticker Ticker;

Ticker *ticker_start(void (*tick)(void *data), void *data);
/* Waits for a call that is under way. */
void ticker_stop(Ticker *ticker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ticker, ticker_stop)
