# Builds the engine's libraries for WebAssembly from Debian's sources, which tools/web-toolchain has
# unpacked in the current folder, and installs them in PREFIX with pkg-config files.
#
# The libraries' own build systems would spend minutes asking the compiler questions whose answers
# never change, so the answers are in config/ and in the flags below.
here := $(dir $(lastword $(MAKEFILE_LIST)))
CFLAGS = -O2 -w -pthread -msimd128 -DNDEBUG -D_GNU_SOURCE -I$(PREFIX)/include
have = $(patsubst %,-DHAVE_%=1,$(1))
version = $(shell dpkg-parsechangelog -l $(1)/debian/changelog -S Version | grep -oP '^(\d+:)?\K[\d.]*\d')
part = $(word $(1),$(subst ., ,$(call version,$(2))))
configure = mkdir -p $(@D) && awk -f $(here)configure.awk $(1) $< >$@

# Each is named as pkg-config knows it. Those that take longest come first.
libraries = sqlite3 libzstd glib-2.0 lcms2 libjpeg libzip libisal json-c libmypaint libplist-2.0 \
	libdeflate liblz4 liblzf libxxhash zlib

sqlite3.folder = sqlite3
sqlite3.sources = sqlite3/sqlite3.c
sqlite3.headers = sqlite3/sqlite3.h
sqlite3.flags = -Os -DSQLITE_DEFAULT_MEMSTATUS=0 -DSQLITE_DQS=0 -DHAVE_USLEEP $(patsubst \
	%,-DSQLITE_OMIT_%,DEPRECATED LOAD_EXTENSION SHARED_CACHE UTF16 TRACE DATETIME_FUNCS)

libzstd.folder = libzstd
libzstd.sources = $(wildcard $(patsubst %,libzstd/lib/%/*.c,compress decompress common))
libzstd.headers = libzstd/lib/zstd.h libzstd/lib/zstd_errors.h
libzstd.flags = -DZSTD_DISABLE_ASM -DZSTD_TRACE=0

glib = glib2.0/glib
glib-2.0.folder = glib2.0
glib-2.0.sources = $(filter-out $(patsubst %,$(glib)/%.c,docs gbookmarkfile gjournal-private gregex \
	gstdio-private gtester giowin32 gspawn-win32 gspawn-win32-helper gthread-win32 gwin32 \
	gwin32-private win_iconv),$(wildcard $(glib)/*.c)) $(glib)/libcharset/localcharset.c
glib-2.0.flags = -Iglib2.0 -I$(glib) -I$(here)config/glib -DGLIB_COMPILATION -DG_LOG_DOMAIN='"GLib"'

lcms2.folder = lcms2
lcms2.sources = $(wildcard lcms2/src/*.c)
lcms2.headers = $(wildcard lcms2/include/*.h)
lcms2.flags = $(call have,GMTIME_R)

libjpeg.folder = libjpeg-turbo
libjpeg.sources = $(filter-out %ext.c %565.c %arith.c %aricom.c %jpegtran.c %jcstest.c %jstdhuff.c \
	%-tj.c,$(wildcard libjpeg-turbo/j*.c))
libjpeg.headers = $(patsubst %,libjpeg-turbo/%.h,jpeglib jconfig jmorecfg jerror)

libzip.folder = libzip
libzip.sources = $(filter-out $(wildcard $(patsubst %,libzip/lib/zip_%*.c,algorithm_bzip2 \
	algorithm_xz crypto random_uwp random_win32 source_file_win32 source_winzip winzip mkstempm)), \
	$(sort $(wildcard libzip/lib/*.c) libzip/lib/zip_err_str.c))
libzip.headers = libzip/lib/zip.h libzip/lib/zipconf.h
libzip.flags = -Os -DHAVE_CONFIG_H -DSIZEOF_OFF_T=8 -DSIZEOF_SIZE_T=4 $(call have,FILENO FSEEKO FTELLO LOCALTIME_R \
	MKSTEMP SNPRINTF STDBOOL_H STRCASECMP STRDUP STRINGS_H STRTOLL STRTOULL UNISTD_H)
libzip.requires = zlib

libisal.folder = libisal
libisal.sources = $(patsubst %,libisal/igzip/%.c,igzip hufftables_c igzip_base igzip_icf_base \
	adler32_base flatten_ll encode_df igzip_icf_body igzip_base_aliases proc_heap_base huff_codes \
	igzip_inflate) libisal/crc/crc_base.c libisal/crc/crc_base_aliases.c
libisal.headers = $(wildcard libisal/include/*.h)
libisal.include = isa-l
libisal.flags = -Ilibisal/include

json-c.folder = json-c
json-c.sources = $(filter-out %/libjson.c,$(wildcard json-c/*.c))
json-c.headers = $(sort $(filter-out %/config.h,$(wildcard json-c/*.h)) json-c/json.h json-c/json_config.h)
json-c.include = json-c
json-c.cflags = -I$(PREFIX)/include/json-c
json-c.flags = -DENABLE_THREADING -DSTDC_HEADERS -DSPEC___THREAD=__thread -DSIZEOF_INT=4 \
	-DSIZEOF_LONG=4 -DSIZEOF_LONG_LONG=8 -DSIZEOF_SIZE_T=4 -DSIZEOF_SSIZE_T=4 -DSIZEOF_INT64_T=8 \
	$(call have,__THREAD ATOMIC_BUILTINS DECL_INFINITY DECL_ISINF DECL_ISNAN DECL_NAN ENDIAN_H \
	FCNTL_H INTTYPES_H LIMITS_H OPEN REALLOC SNPRINTF STDARG_H STDINT_H STDLIB_H STRCASECMP STRDUP \
	STRERROR STRINGS_H STRING_H STRNCASECMP STRTOLL STRTOULL SYS_STAT_H SYS_TYPES_H UNISTD_H \
	VASPRINTF VSNPRINTF)

libmypaint.folder = libmypaint
libmypaint.sources = $(wildcard libmypaint/*.c)
libmypaint.headers = $(wildcard libmypaint/mypaint*.h)
libmypaint.flags = $(json-c.cflags)
libmypaint.requires = json-c

libplist-2.0.folder = libplist
libplist-2.0.sources = $(wildcard libplist/src/*.c libplist/libcnary/node*.c)
libplist-2.0.headers = libplist/include/plist/plist.h
libplist-2.0.include = plist
libplist-2.0.flags = -Os -Ilibplist/src -Ilibplist/libcnary/include -D__LITTLE_ENDIAN__=1 \
	$(call have,GMTIME_R LOCALTIME_R STRPTIME TIMEGM TM_TM_GMTOFF TM_TM_ZONE)

libdeflate.folder = libdeflate
libdeflate.sources = $(patsubst %,libdeflate/lib/%.c,adler32 crc32 deflate_decompress \
	gzip_decompress utils zlib_decompress)
libdeflate.headers = libdeflate/libdeflate.h

liblz4.folder = lz4
liblz4.sources = lz4/lib/lz4.c
liblz4.headers = lz4/lib/lz4.h

liblzf.folder = liblzf
liblzf.sources = liblzf/lzf_c.c liblzf/lzf_d.c
liblzf.headers = liblzf/lzf.h

libxxhash.folder = xxhash
libxxhash.sources = xxhash/xxhash.c
libxxhash.headers = xxhash/xxhash.h
# Emscripten turns SSE2's intrinsics into WebAssembly's.
libxxhash.flags = -D__SSE__ -D__SSE2__

zlib.folder = zlib
zlib.sources = $(filter-out zlib/gz%,$(wildcard zlib/*.c))
zlib.headers = zlib/zlib.h zlib/zconf.h
zlib.flags = $(call have,UNISTD_H)

# $(1).pc, which links $(2) and has the version $(3).
pkgconfig = mkdir -p $(PREFIX)/lib/pkgconfig && printf '%s\n' 'Name: $(1)' 'Description: $(1)' \
	'Version: $(3)' 'Requires: $($(1).requires)' 'Cflags: -I$(PREFIX)/include $($(1).cflags)' \
	'Libs: $(2)' >$(PREFIX)/lib/pkgconfig/$(1).pc

all: $(libraries) epoxy emscripten

define library
$(1): $($(1).sources:.c=.o)
	mkdir -p $(PREFIX)/lib
	llvm-ar crs $(PREFIX)/lib/lib$(1:lib%=%).a $$^
	$$(call pkgconfig,$(1),$(PREFIX)/lib/lib$(1:lib%=%).a,$$(call version,$($(1).folder)))
$($(1).sources:.c=.o): CFLAGS += $($(1).flags)
$($(1).sources:.c=.o): $(1)-headers $(addsuffix -headers,$($(1).requires))
$(1)-headers: $($(1).headers)
	mkdir -p $(PREFIX)/include/$($(1).include)
	$(if $($(1).headers),cp $($(1).headers) $(PREFIX)/include/$($(1).include))
	touch $$@
endef
$(foreach name,$(libraries),$(eval $(call library,$(name))))

epoxy:
	install -D -m 644 $(here)epoxy/gl.h $(PREFIX)/include/epoxy/gl.h
	$(call pkgconfig,epoxy,,1)

# Generated and corrected files

# Every program is linked with these two. The first takes the place of a file of the C library.
emscripten: proxying.o
	install -D -m 644 -t $(PREFIX)/lib $< $(here)emscripten-threads.js
proxying.o: CFLAGS += -Dhidden= $(addprefix -I$(EMSCRIPTEN)/system/lib/,pthread libc/musl/src/internal)
proxying.c: $(EMSCRIPTEN)/system/lib/pthread/proxying.c
	sed -z -E -f $(here)emscripten-proxying.sed $< >$@

sqlite3/sqlite3.c sqlite3/sqlite3.h &:
	MAKEFLAGS= make -s -C sqlite3 -f Makefile.linux-gcc TOP=. BCC=cc sqlite3.c >/dev/null

glib-2.0-headers: glib-corrected $(PREFIX)/include/glibconfig.h
glib-corrected:
	sed -i -E -f $(here)glib-casts.sed $(patsubst %,$(glib)/g%.c,array asyncqueue list queue slist tree)
	mkdir -p $(PREFIX)/include/glib/deprecated
	cp $(glib)/*.h $(PREFIX)/include/glib
	cp $(glib)/deprecated/*.h $(PREFIX)/include/glib/deprecated
	cp $(glib)/glib.h $(glib)/glib-unix.h $(PREFIX)/include
	touch $@
$(PREFIX)/include/glibconfig.h: $(glib)/glibconfig.h.in
	$(call configure,GLIB_MINOR_VERSION=$(call part,2,glib2.0) \
		GLIB_MICRO_VERSION=$(call part,3,glib2.0) $(here)config/glibconfig.txt)

libjpeg-headers: libjpeg-turbo/jconfigint.h libjpeg-turbo/jversion.h
libjpeg-turbo/%.h: libjpeg-turbo/%.h.in
	$(call configure,VERSION=$(call version,libjpeg-turbo) $(here)config/libjpeg.txt)

libzip-headers: libzip/lib/config.h
libzip/lib/config.h:
	echo '#include "zipconf.h"' >$@
libzip/lib/zipconf.h: libzip/cmake-zipconf.h.in
	$(call configure,$(here)config/libzip.txt)
libzip/lib/zip_err_str.c: libzip/lib/zip.h
	awk -f $(here)zip-errors.awk $< >$@

libisal-headers: libisal-corrected
libisal-corrected:
	sed -i -z -E -f $(here)isal-prototypes.sed libisal/igzip/igzip_base_aliases.c
	touch $@

json-c-headers: json-c/config.h
json-c/json.h: json-c/json.h.cmakein
	$(call configure,$(here)config/json-c.txt)
json-c/json_config.h:
	echo '#define JSON_C_HAVE_INTTYPES_H 1' >$@
json-c/config.h:
	touch $@

# libmypaint's source is used as it is. Only what its configure script would write is replaced.
libmypaint-headers: libmypaint-configured
libmypaint-configured:
	echo '#define MYPAINT_CONFIG_USE_GLIB 0' >libmypaint/config.h
	touch $@
