#include "support/pictures.h"
