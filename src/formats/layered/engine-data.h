/* The data of Photoshop's text engine, whose syntax is PostScript's: << /Key value >>, [ lists ],
 * numbers, true and false, /Names, and (strings) in UTF-16. Here it is JSON, with names as text. */
#pragma once

#include "io/reader.h"
#include "io/values.h"

/* Takes one value off the front. If that is damaged, or too large, the reader fails. */
json_object *scu_engine_data_read(ScuReader *reader);
/* Appends an object, laid out as Photoshop does. Text is written as strings. */
void scu_engine_data_write(GByteArray *to, json_object *object);
