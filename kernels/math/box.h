// The box, with its lower corner at 0. Only box.cl reads these members, and only the host's space.c sets
// them.
//
// However the box is tilted, the device wraps into the upright box with the same sides, which fills space
// with the same images. So a tilt only shifts what lies beyond a seam, and shear is a tilt that changes.
#pragma once

typedef struct {
    real4 period, per_period;     // 0 on an axis that is not periodic
    real4 lower_wall, upper_wall; // infinite where there is no wall
    // xy, xz and yz of the shortest periodic edges with the same images. Under shear, w is what xy lacks by
    // rounding.
    real4 tilt;
    real4 slope; // of the faces as the user gave them: xy/Ly, xz/Lz and yz/Lz
    real longest_period;
    real shortest_period; // infinite without tilt or shear
    real shear, sliding_speed;
} DeviceBox;

// How far the image above has slid, in sides of the box, as a fixed-point number in two's complement. Word 0
// is the lowest, and word 3 counts whole sides. Sums of these are exact, so no strain is too large.
typedef struct {
    unsigned word[4];
} Slide;
