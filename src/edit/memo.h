/* Maps that one preview made and the next will want again, by a key made of revisions. Handing back
 * the very same tiles also keeps the display's caches warm. One thread at a time may use one. */
#pragma once

#include "tile/map.h"

typedef struct ScuMemo ScuMemo;

ScuMemo *scu_memo_new(void);
void scu_memo_free(ScuMemo *memo);

/* These two take NULL for a memo that keeps nothing. Recalling replaces `*map`, if it can. */
bool scu_memo_recall(ScuMemo *memo, uint64_t key, ScuTileMap **map);
void scu_memo_keep(ScuMemo *memo, uint64_t key, const ScuTileMap *map);

/* Forgets what has not been used since the last sweep, as after a pan or a zoom. */
void scu_memo_sweep(ScuMemo *memo);
