/* Brushes, and the library that keeps them.
 *
 * A brush never changes, so any thread may use one that it holds a reference to. Every function
 * here is thread-safe; those that read or write files or draw may take some milliseconds. */
#pragma once

#include <scumble/guides.h>
#include <scumble/stroke.h>

G_BEGIN_DECLS

SCU_API ScuBrush *scu_brush_ref(const ScuBrush *brush);
SCU_API void scu_brush_unref(ScuBrush *brush);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBrush, scu_brush_unref)

/* Such as "pencil/hb". Both live as long as the brush, and may be empty. */
SCU_API const char *scu_brush_name(const ScuBrush *brush);
SCU_API const char *scu_brush_description(const ScuBrush *brush);
/* Its own base radius, in pixels. A stroke may choose any from the least to SCU_MAX_RADIUS. */
SCU_API double scu_brush_radius(const ScuBrush *brush);
#define SCU_MIN_RADIUS 0.2
/* The same on a painting of that resolution, which the built-in brushes follow. */
SCU_API double scu_brush_radius_at(const ScuBrush *brush, double dpi);
/* What it does unless a stroke says otherwise. */
SCU_API ScuTool scu_brush_tool(const ScuBrush *brush);

/* --- Settings --- */

/* What an editor needs, as an object that the caller owns:
 *   "settings"  a JSON Schema's "properties": for each name its "type", "description", "minimum"
 *               and "maximum" or "enum", and "default", and also a "title", a "group",
 *               perhaps a "section" of that, "enum_titles" for its choices, and "curves": true if
 *               inputs may bend it. They are in the order to show them in.
 *   "inputs"    for each name its "title", "description", "minimum" and "maximum". */
SCU_API json_object *scu_brush_settings_describe(void);

/* A new object with every setting's value, and under "curves" what inputs add to them:
 *   {"radius": 4, "hardness": 0.8, ..., "curves": {"radius": {"pressure": [[0, -1], [1, 0]]}}}
 * The curves of "radius" add to its natural logarithm. */
SCU_API json_object *scu_brush_settings(const ScuBrush *brush);
/* A new brush that differs by the members of such an object. A curve of null is removed. */
SCU_API ScuBrush *scu_brush_with_settings(const ScuBrush *brush, json_object *changes,
                                          GError **error);

typedef enum { SCU_BRUSH_TIP, SCU_BRUSH_GRAIN, SCU_BRUSH_DUAL_TIP } ScuBrushPart;

/* A new brush with a picture file as that part, or with NULL, without the part. */
SCU_API ScuBrush *scu_brush_with_picture(const ScuBrush *brush, ScuBrushPart part, const char *path,
                                         GError **error);

/* --- Pictures --- */

/* A sample stroke that fits the size, as rows of premultiplied 8-bit RGBA on transparency. An
 * eraser or a blender is shown at work on some paint. */
SCU_API GBytes *scu_brush_preview(const ScuBrush *brush, int width, int height, ScuColor color,
                                  GError **error);

/* One stamp of a tip, or a piece of the grain, as such a picture that is square. It is clear where
 * the brush has no such part. */
SCU_API GBytes *scu_brush_picture(const ScuBrush *brush, ScuBrushPart part, int side,
                                  ScuColor color, GError **error);

/* For the cursor, the edge of the tip at radius 1 around 0, 0, at its own angle and roundness: a
 * new array of ScuPoint, in which each two are a straight piece. */
SCU_API GArray *scu_brush_outline(const ScuBrush *brush);

/* --- The library ---
 *
 * An installed brush is named SET/BRUSH. The built-in sets come first, then the user's, kept in
 * $XDG_DATA_HOME/scumble/brushes, then MyPaint's. Saving under a built-in or MyPaint name keeps an
 * edit in the user's folder that hides the original until it is removed. Nothing is opened ahead of
 * need, and each change is on disk when its call returns. Lists are freed with g_strfreev(). */

#define SCU_DEFAULT_BRUSH "ink/studio-pen"

/* Tries an installed name, then a path, then PATH#NAME for one of the brushes in a file. */
SCU_API ScuBrush *scu_brush_find(const char *name, GError **error);

SCU_API char **scu_library_sets(void);
/* The names in a set, or with NULL in all of them. No brush is read. */
SCU_API char **scu_library_names(const char *set);
/* A new string to show for a set or a brush: "Studio Pen" for "ink/studio-pen". */
SCU_API char *scu_library_title(const char *name);

typedef enum {
    SCU_BRUSH_MISSING,
    SCU_BRUSH_STOCK,  /* built in, or MyPaint's */
    SCU_BRUSH_EDITED, /* one of those, with the user's edit */
    SCU_BRUSH_OWN,
} ScuBrushOrigin;

SCU_API ScuBrushOrigin scu_library_origin(const char *name);

/* Adds or replaces. A new set comes with its first brush, and goes with its last. */
SCU_API bool scu_library_save(const char *name, const ScuBrush *brush, GError **error);
/* Deletes the user's own brush, or resets an edited one. */
SCU_API bool scu_library_remove(const char *name, GError **error);
/* For the user's own brushes; it may move one to another set, but never over another brush. */
SCU_API bool scu_library_rename(const char *name, const char *new_name, GError **error);
/* A new string: a name in that set, as like the title as may be, that no brush has. */
SCU_API char *scu_library_unused_name(const char *set, const char *title);
/* The same, but no brush there has its title either: "Pen 2", and after "Pen 2", "Pen 3". */
SCU_API char *scu_library_numbered_name(const char *set, const char *title);

/* Makes an empty set of the user's, and gives its name: a new string, as like the title as may be,
 * that no other set has. */
SCU_API char *scu_library_add_set(const char *title, GError **error);
/* Only an empty one. */
SCU_API bool scu_library_remove_set(const char *set, GError **error);

SCU_API char **scu_library_favorites(void);
SCU_API bool scu_library_set_favorite(const char *name, bool favorite, GError **error);
/* The latest first. */
SCU_API char **scu_library_recents(void);
SCU_API bool scu_library_note_use(const char *name, GError **error);

/* The extensions of the files that can be imported, without the dot, and ended by NULL. */
SCU_API extern const char *const scu_brush_extensions[];

/* Installs all the sound brushes of a file, or after a failure none, in a set, or with NULL in one
 * named after the file. The caller owns the report, whose "lost" are what could not be carried
 * over:
 *   {"set": "...", "brushes": [{"name": "...", "lost": ["...", ...]}, ...], "lost": [...]} */
SCU_API json_object *scu_library_import(const char *path, const char *set, ScuProgress *progress,
                                        GError **error);
/* Writes brushes, with their pictures, to one .scumblebrush file. */
SCU_API bool scu_brushes_write(const ScuBrush *const *brushes, size_t count, const char *path,
                               GError **error);

G_END_DECLS
