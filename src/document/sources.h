/* Attachments in which a reader may keep a file's own form of something, to write it back. Each
 * goes with the change that would make it untrue, or make it tell of what has been removed. */
#pragma once

/* A layer's, until its effects are set. */
#define SCU_EFFECTS_SOURCE "effects-source"
/* A layer's, until its mask's paint changes. */
#define SCU_MASK_SOURCE "mask-source"
/* The canvas's, until a layer that has attachments is removed or painted on. */
#define SCU_LAYERS_SOURCE "layers-source"

/* The hidden layer that shows how a file should look. While it is hidden, no export has it. */
#define SCU_STORED_PICTURE_NAME "Merged picture"
