/* All of libscumble. docs/embedding.md is the guide.
 *
 * Unless a header says otherwise: what a function returns through a const pointer is borrowed, and
 * anything else is the caller's to free or unref; arguments are only borrowed; and a failure
 * returns false or NULL, sets a GError, and changes nothing. */
#pragma once

#include <scumble/brush.h>
#include <scumble/display.h>
#include <scumble/edit.h>
#include <scumble/formats.h>
#include <scumble/guides.h>
#include <scumble/look.h>
#include <scumble/session.h>
#include <scumble/store.h>
#include <scumble/stroke.h>
#include <scumble/studio.h>
