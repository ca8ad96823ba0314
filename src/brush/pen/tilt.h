#pragma once

#include <scumble/stroke.h>

/* The angle from upright that libmypaint takes a tilt of 1 for. */
enum { SCU_FULL_TILT_DEGREES = 60 };
