// The Brownian paths of the manual's page on noise. An octave's increment is split between its halves, and so
// on down to the ends of the step. A rounding is halved with each split, so a short step keeps its digits.
#pragma once

#include "Random123/philox.h"
#include "real.cl"

// The time 2^(octave - 1023) (1 + tick / 2^32).
typedef struct {
    uint octave, tick;
} PathTime;

#define TICKS_PER_OCTAVE 0x100000000UL

// `path` is the two words of the id, and the seed.
DEVICE real3 three_normals(uint3 path, uint octave, uint node, bool has_z)
{
    const philox4x32_ctr_t counter = {{path.x, path.y, node, octave}};
    const philox4x32_key_t key = {{path.z, 0}};
    const philox4x32_ctr_t bits = philox4x32(counter, key);
    const uint4 whole = ((uint4)(bits.v[0], bits.v[1], bits.v[2], bits.v[3]) >> 8) + 1;
    const real4 u = (real4)((real)whole.x, (real)whole.y, (real)whole.z, (real)whole.w) * REAL(0x1p-24);
    real3 normals = sqrt(-2 * log(u.x)) * (real3)(cospi(2 * u.y), sinpi(2 * u.y), 0);
    if (has_z)
        normals.z = sqrt(-2 * log(u.z)) * cospi(2 * u.w);
    return normals;
}

// An interval of an octave, and the path's increment over it.
typedef struct {
    real3 increment;
    ulong begin, end;
} Piece;

// From tick a to tick b, as if the octave had the length 1. Only the pieces that hold a or b are split.
DEVICE real3 increment_in_octave(uint3 path, uint octave, ulong a, ulong b, bool has_z)
{
    real3 sum = (real3)(0);
    Piece piece = {three_normals(path, octave, 0, has_z), 0, TICKS_PER_OCTAVE};
    Piece waiting = {(real3)(0), 0, 0};
    while (piece.begin < piece.end) {
        if (a <= piece.begin && piece.end <= b) {
            sum += piece.increment;
            piece = waiting;
            waiting.begin = waiting.end;
            continue;
        }
        const ulong width = piece.end - piece.begin, middle = piece.begin + width / 2;
        const uint node = (uint)((TICKS_PER_OCTAVE + piece.begin) >> (63 - clz(width)));
        const real3 bulge =
            sqrt((real)(uint)(width / 2) * REAL(0x1p-33)) * three_normals(path, octave, node, has_z);
        const Piece early = {piece.increment / 2 + bulge, piece.begin, middle};
        const Piece late = {piece.increment / 2 - bulge, middle, piece.end};
        if (a < middle && middle < b) {
            if (piece.end <= b)
                sum += late.increment;
            else
                waiting = late;
        }
        piece = a < middle ? early : late;
    }
    return sum;
}

// W(to) - W(from). Octaves long before the end add less than a rounding.
DEVICE real3 brownian_increment(uint3 path, PathTime from, PathTime to, bool has_z)
{
    real3 sum = (real3)(0);
    for (uint octave = max(from.octave, sub_sat(to.octave, 2U * REAL_DIGITS + 4)); octave <= to.octave;
         octave++) {
        const ulong a = octave == from.octave ? from.tick : 0;
        const ulong b = octave == to.octave ? to.tick : TICKS_PER_OCTAVE;
        const real root_of_length =
            ldexp(octave % 2 ? REAL(1.0) : REAL(0.70710678118654752), (int)(octave / 2) - 511);
        if (a < b)
            sum += root_of_length * increment_in_octave(path, octave, a, b, has_z);
    }
    return sum;
}
