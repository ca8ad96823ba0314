/* Pans, zooms or rotates the view for the length of one drag. */
#pragma once

#include "canvas/drag.h"

StudioTool *studio_navigator_new(Studio *studio, StudioUse use);
