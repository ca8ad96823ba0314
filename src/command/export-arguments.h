/* The arguments and replies that exports share. */
#pragma once

#include "command/command.h"
#include "exchange/series.h"

/* A new reference to the "profile" argument, a name or a file; or NULL if it is left out. */
bool scu_call_profile(const ScuCall *call, const ScuDocument *document, GBytes **profile,
                      GError **error);
/* Whether an export asks for other colours or another size than the painting's. */
bool scu_call_changes_picture(const ScuCall *call);

void scu_reply_texts(ScuCall *call, const char *name, const GPtrArray *texts);
void scu_reply_notes_if_any(ScuCall *call, const GPtrArray *notes);
/* Once it has been written: the session knows its files, and the reply lists them. */
void scu_reply_series(ScuCall *call, const ScuSeries *series);
