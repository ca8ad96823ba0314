/* What GLib's configuration finds in Emscripten. */
#pragma once

#define HAVE_ALIGNED_ALLOC 1
#define HAVE_BIND_TEXTDOMAIN_CODESET 1
#define HAVE_CODESET 1
#define HAVE_DIRENT_H 1
#define HAVE_FSYNC 1
#define HAVE_GMTIME_R 1
#define HAVE_LANGINFO_CODESET 1
#define HAVE_LANGINFO_TIME 1
#define HAVE_LOCALTIME_R 1
#define HAVE_LSTAT 1
#define HAVE_MALLOC_H 1
#define HAVE_MMAP 1
#define HAVE_NEWLOCALE 1
#define HAVE_O_CLOEXEC 1
#define HAVE_POLL 1
#define HAVE_POSIX_MEMALIGN 1
#define HAVE_PTHREAD_ATTR_SETSTACKSIZE 1
#define HAVE_PTHREAD_CONDATTR_SETCLOCK 1
#define HAVE_READLINK 1
#define HAVE_SCHED_H 1
#define HAVE_SETENV 1
#define HAVE_SIG_ATOMIC_T 1
#define HAVE_STDINT_H 1
#define HAVE_STPCPY 1
#define HAVE_STRCASECMP 1
#define HAVE_STRERROR_R 1
#define HAVE_STRLCPY 1
#define HAVE_STRNCASECMP 1
#define HAVE_STRSIGNAL 1
#define HAVE_STRTOD_L 1
#define HAVE_SYS_PARAM_H 1
#define HAVE_SYS_RESOURCE_H 1
#define HAVE_SYS_SELECT_H 1
#define HAVE_SYS_TIME_H 1
#define HAVE_TIMEGM 1
#define HAVE_UNSETENV 1
#define HAVE_USELOCALE 1
#define HAVE_VASPRINTF 1
#define HAVE_WCHAR_H 1
#define ENABLE_NLS 1
#define USE_SYSTEM_PRINTF 1
#define THREADS_POSIX 1
#define SIZEOF_CHAR 1
#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_LONG_LONG 8
#define SIZEOF_SIZE_T 4
#define SIZEOF_VOID_P 4
#define SIZEOF_WCHAR_T 4
#define ALIGNOF_GUINT32 4
#define ALIGNOF_GUINT64 8
#define ALIGNOF_UNSIGNED_LONG 4
#define GETTEXT_PACKAGE "glib20"
#define GLIB_LOCALE_DIR "/usr/share/locale"
#define GLIB_LOCALSTATEDIR "/var"
#define GLIB_CHARSETALIAS_DIR "/usr/lib"
#define GLIB_BINARY_AGE (100 * GLIB_MINOR_VERSION + GLIB_MICRO_VERSION)
#define GLIB_INTERFACE_AGE GLIB_MICRO_VERSION

/* See glib-casts.sed. */
static inline void call_destroy(void *item, void *destroy)
{
    ((void (*)(void *))destroy)(item);
}

static inline int call_compare(const void *a, const void *b, void *compare)
{
    return ((int (*)(const void *, const void *))compare)(a, b);
}
