// The program for a pbd case with formulas, adhesion, links or noise. The plain one pays nothing for them.
#define EXTENDED

#include "forces.cl"
#include "rods.cl"
#include "stages.cl"
