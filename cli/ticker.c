#include "ticker.h"

struct Ticker {
    void (*tick)(void *data);
    void *data;
    GAsyncQueue *stop;
    GThread *thread;
};

static void *keep_ticking(void *data)
{
    Ticker *ticker = data;
    while (!g_async_queue_timeout_pop(ticker->stop, G_USEC_PER_SEC / 10))
        ticker->tick(ticker->data);
    return NULL;
}

Ticker *ticker_start(void (*tick)(void *data), void *data)
{
    Ticker *ticker = g_new(Ticker, 1);
    *ticker = (Ticker){tick, data, g_async_queue_new()};
    ticker->thread = g_thread_new("ticker", keep_ticking, ticker);
    return ticker;
}

void ticker_stop(Ticker *ticker)
{
    g_async_queue_push(ticker->stop, ticker);
    g_thread_join(ticker->thread);
    g_async_queue_unref(ticker->stop);
    g_free(ticker);
}
