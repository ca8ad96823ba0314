/* Giving a text other words, so that those which stay keep their styles. */
#pragma once

#include "text/description.h"

/* A word that is only respelt counts as staying. What is new takes the style that typing it there
 * would. It fails, changing nothing, if the text would be too long. */
bool scu_text_reword(ScuText *text, const char *words, GError **error);
