/* The store's own thread, which saves, merges, maintains and watches the file when each is due. */
#pragma once

#include "store/turns.h"

void scu_store_start_thread(ScuStore *store);
void scu_store_stop_thread(ScuStore *store);
