/* The profiles that a painting can be written in, and the press that it is meant for. Thread-safe.
 */
#pragma once

#include "document/document.h"
#include "formats/profile.h"

#define SCU_PRESS_ATTACHMENT "press-profile"

/* Whether it is one of the names that scu_profile_choose() knows, and so no file. */
bool scu_is_profile_name(const char *name);
/* A new reference to an RGB, grey or CMYK profile, by its name or its file. "cmyk" and "gray" are
 * the document's own press profile if that is of their kind. */
GBytes *scu_profile_choose(const ScuDocument *document, const char *name, GError **error);

/* The canvas's attachment that holds its CMYK or grey profile, or NULL. */
ScuAttachment *scu_document_own_press(const ScuDocument *document);
/* A new reference to that profile, or else to the built-in one for coated paper. */
GBytes *scu_document_press(const ScuDocument *document, GError **error);
/* NULL goes back to having none of its own. */
bool scu_document_set_press(ScuDocument *draft, GBytes *profile, GError **error);
/* For a reader: keeps the profile that its file embeds, if that is CMYK. Either may be NULL. */
void scu_document_remember_inks(ScuDocument *draft, GBytes *embedded);
