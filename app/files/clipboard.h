/* The desktop's clipboard, for the studio's requests "offer-copy" and "paste". */
#pragma once

#include "host/host.h"

void studio_offer_copy(GdkClipboard *clipboard, StudioHost *host);
void studio_paste(GdkClipboard *clipboard, StudioHost *host);
/* Lets a clipboard manager take the copy, if there are both, and then calls the function from the
 * main loop. */
void studio_store_clipboard(GdkClipboard *clipboard, GSourceOnceFunc then, void *data);
