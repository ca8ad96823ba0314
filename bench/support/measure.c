#include "support/measure.h"
