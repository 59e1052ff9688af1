// Finds the keys that we use among the key=value pairs of an extended XYZ comment line.
#pragma once

#include "formats/table/words.h"

// NULL where the key is absent.
typedef struct {
    char *lattice, *origin, *pbc, *open, *shear, *properties, *dimension, *step, *time, *spacing;
    const char *unclosed;         // a key whose quote or bracket never closes
    const char *repeated;         // a key of the box or the columns that has two values
    const char *misspelt, *meant; // a likely slip for a key that the line lacks, and that key
    NameList unread;              // the other keys
} XyzComment;

// Cuts the line up in place. Free text has no keys, so any line is fine.
XyzComment xyz_comment_parse(char *line);
