/* For headers that are both C and GLSL. dialect.glsl has the other half. */
#pragma once

#define SCU_SHARED_STRUCT(Name)                                                                    \
    typedef struct Name Name;                                                                      \
    struct Name
