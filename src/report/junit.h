// junit.xml: a test suite per experiment, and a test case per check and backend.
#pragma once

#include "report/report.h"

#include <stdio.h>

void junit_write(FILE *stream, const Report *report);
