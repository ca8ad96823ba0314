// With Atomics.waitAsync, Emscripten leaves a waiter on the memory of each thread that has ended.
// When a lock comes to lie there, that waiter takes the wake-up of the thread that needs it.
// Without it, threads are sent messages.
if (ENVIRONMENT_IS_PTHREAD) delete Atomics.waitAsync;
