/* Memory for tiles' pixels. Thread-safe. */
#pragma once

#include "tile/pixels.h"

/* With undefined contents. */
ScuPixels *scu_pool_take(void);
void scu_pool_give(ScuPixels *pixels);

/* Between these, which may nest, no single take may be slow. */
void scu_pool_begin_hurry(void);
void scu_pool_end_hurry(void);

/* How much is taken just now. */
size_t scu_pool_bytes(void);
