/* JPEG, through the libjpeg that writing needs anyway. Unlike a browser, it gives the file's own
 * samples, inks and profile, and a few rows at a time. */
#pragma once

#include "formats/format.h"

ScuDocument *web_jpeg_read(const ScuImport *import, GError **error);
