/* A page's id is kept in its painting's memo, so it stays through renaming, syncing and painting.
 */
#pragma once

#include <scumble/painting.h>

/* New strings. In both, `open` is a painting that this thread is using, or NULL. */

/* NULL if it has none, or cannot be read. */
char *scu_page_id(const char *path, ScuPainting *open);
/* NULL if the file cannot be written just now. */
char *scu_page_renew_id(const char *path, ScuPainting *open);
