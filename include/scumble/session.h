/* A session runs commands on one painting at a time. Scripts, the app and programs all change a
 * painting through the same commands; docs/scripting.md lists them. One thread at a time may use a
 * session. */
#pragma once

#include <scumble/painting.h>

G_BEGIN_DECLS

typedef struct ScuSession ScuSession;

SCU_API ScuSession *scu_session_new(void);
/* With a painting of its own that starts from a snapshot and has no file or history: the way to
 * export on another thread while painting goes on. */
SCU_API ScuSession *scu_session_new_for(const ScuDocument *snapshot);
SCU_API void scu_session_free(ScuSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuSession, scu_session_free)

/* From now on, commands may read and write files only under these folders (ended by NULL), and
 * replace only files that the session has opened or written. */
SCU_API bool scu_session_confine(ScuSession *session, const char *const *folders, GError **error);
/* For the sessions of one client: from now on, a file that either opens or writes counts for both.
 * One thread at a time may use any of them. */
SCU_API void scu_session_share_files(ScuSession *session, ScuSession *other);

/* While this is on, a command or a preview that would turn a text, shapes or line layer into paint
 * fails with SCU_ERROR_LIVE_LAYER, so that the painter can be asked. Merges and `layer.rasterize`
 * go ahead. */
SCU_API void scu_session_protect_live_layers(ScuSession *session, bool on);

/* Borrowed until `new` or `open` replaces it; NULL before the first of them. */
SCU_API ScuPainting *scu_session_painting(const ScuSession *session);

/* Waits until autosave, if it is on, has written every change. Freeing the session does the same,
 * but cannot tell of a failure. */
SCU_API bool scu_session_flush(ScuSession *session, GError **error);

/* Runs a command such as {"op": "layer.add", "name": "Ink"}. The caller owns the reply. */
SCU_API json_object *scu_session_call(ScuSession *session, json_object *command,
                                      ScuProgress *progress, GError **error);
/* The same for a command given as text. */
SCU_API json_object *scu_session_call_text(ScuSession *session, const char *command,
                                           ScuProgress *progress, GError **error);

/* How little a preview may compute. */
typedef struct {
    ScuRect visible; /* pixels outside it may be left as they were */
    int coarseness;  /* 0 is exact; at n, detail finer than 2^n pixels may be missing */
} ScuPreviewHint;

/* Shows on the display what an editing command would do, without doing it. The preview lasts until
 * the next one, a change to the painting or scu_session_end_preview(). With no hint, it is exactly
 * what the command commits.
 *
 * With autosave on, a preview is as safe as any change: if the program dies or the painting is
 * closed while it shows, the painting next opens with the command done, exactly, as one undo step.
 * To cancel, call scu_session_end_preview(), which leaves no trace. */
SCU_API bool scu_session_preview(ScuSession *session, json_object *command,
                                 const ScuPreviewHint *hint, ScuProgress *progress, GError **error);
/* The same for a passing look, as when the pointer hovers over a blend mode: it is never saved. */
SCU_API bool scu_session_preview_transient(ScuSession *session, json_object *command,
                                           const ScuPreviewHint *hint, ScuProgress *progress,
                                           GError **error);
SCU_API void scu_session_end_preview(ScuSession *session);

/* Reads a command's text as scu_session_call_text() does. Thread-safe. */
SCU_API json_object *scu_command_parse(const char *text, GError **error);

/* Whether a command exists and the arguments that it has so far are valid. Thread-safe. */
SCU_API bool scu_command_check_values(json_object *command, GError **error);

/* Every command, as a list of {"name", "area", "description", "readOnly", "inputSchema"} with JSON
 * Schemas. The caller owns it. */
SCU_API json_object *scu_commands_describe(void);

G_END_DECLS
