// The overview as the page shows it.
#pragma once

#include "report/overview/overview.h"

#include <stdio.h>

void overview_table_write(FILE *stream, const Overview *overview);
