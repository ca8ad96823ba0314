/* Comes before every test. Emscripten has these only as stubs that fail, so they are given names
 * that nothing defines. */
#pragma once

#define dladdr lacking_dladdr
#define fork lacking_fork
#define g_spawn_async lacking_g_spawn_async
#define g_spawn_sync lacking_g_spawn_sync
#define g_test_trap_subprocess lacking_g_test_trap_subprocess
#define link(from, to) lacking_link(from, to)
#define mkfifo lacking_mkfifo
#define scu_gpu_reserve lacking_scu_gpu_reserve
#define setrlimit lacking_setrlimit

long syscall(long number, ...);
enum { SYS_capget, SYS_capset };
