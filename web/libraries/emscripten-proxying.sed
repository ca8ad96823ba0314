# Until 5.0.5, Emscripten signals the end of a call on the main thread after it has let go of the
# lock. By then the caller may be in its next call, with a new condition at the same place on its
# stack, and is never woken from that one.
s/([^\n]*pthread_mutex_unlock\(&ctx->sync\.mutex\);\n)([^\n]*pthread_cond_signal[^\n]*\n)/\2\1/g
