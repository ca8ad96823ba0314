/* Fits a picture of four bytes a pixel into the middle of another, keeping its proportions. */
#pragma once

#include "store/frame.h"

/* Gives rows with no padding, opaque and black where the picture does not reach. */
uint8_t *scu_letterbox(const ScuScreen *picture, int width, int height);
