/* What a front end needs for the editing tools, besides their commands. */
#pragma once

#include <scumble/projection.h>
#include <scumble/session.h>

G_BEGIN_DECLS

/* The session's clipboard as a 16-bit PNG, for other programs. The caller owns it. */
SCU_API GBytes *scu_session_clipboard_png(ScuSession *session, ScuProgress *progress,
                                          GError **error);
/* Puts the picture of an image file on the session's clipboard. If it is the very PNG that the call
 * above last gave, the clipboard keeps its lossless original. */
SCU_API bool scu_session_clipboard_set_image(ScuSession *session, GBytes *image,
                                             ScuProgress *progress, GError **error);

/* For drawing handles, meshes and curves as the engine will use them. Thread-safe. */

/* Where `transform.warp` takes the place that is `u` of the way across its rectangle and `v` of the
 * way down. The points are x, y pairs, row by row. */
SCU_API void scu_warp_point(int columns, int rows, const double *points, double u, double v,
                            double point[2]);
/* What a curve of `adjust.curves`, as `count` pairs of in and out, makes of a value. */
SCU_API double scu_curve_value(const double *points, int count, double in);

/* Playback: scu_display_play_frame() shows the frames that these give. Thread-safe. */

/* The ScuLayerId of each frame, in order. The caller owns the array. */
SCU_API GArray *scu_animation_frame_ids(const ScuDocument *document);
/* The frame that shows after so many ticks of the frame rate, with holds, loop and ping-pong. It is
 * 0 when an animation that plays once is over. */
SCU_API ScuLayerId scu_animation_frame_at(const ScuDocument *document, int64_t tick);

G_END_DECLS
