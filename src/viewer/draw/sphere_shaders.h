// The shaders of spheres.c. A sphere is a rectangle of six vertices, or one point if it is small and one of
// very many. A point has the depth of its center, which lets a GPU skip most of those that are hidden.
#pragma once

#include "viewer/draw/shader.h"

// clang-format off
static const char SPHERE_COMMON[] = GLSL(
    const uint SOLID = 0u, GHOST = 1u, OUTLINE = 2u, HALO = 3u, HIDDEN = 4u;
    const vec3 LIGHT = vec3(-0.36, 0.6, 0.71);
    uniform bool is_picking;

    float pixel_at(vec3 p) { return 2.0 * w_of(p) / viewport.w; }
    vec4 bytes_of(uint word) { return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u) / 255.0; }

    vec3 rimmed(vec3 ink, float inside, float radius)
    {
        return ink * (1.0 - 0.35 * clamp(1.7 - inside, 0.0, 1.0) * smoothstep(1.5, 5.0, radius));
    }

    vec3 lit(vec3 ink, vec3 normal)
    {
        float light = dot(normal, LIGHT), gloss = max(dot(normal, normalize(LIGHT + vec3(0, 0, 1))), 0.0);
        gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss;
        return ink * (0.34 + 0.2 * normal.z + 0.52 * max(light, 0.0)) + 0.16 * gloss;
    }
);

// `sphere` is the center and the radius. No sphere is drawn smaller than a pixel or so, or it would vanish.
static const char SPHERE_LOADING[] = GLSL(
    uniform samplerBuffer places;
    uniform usamplerBuffer details;
    uniform bool has_details;
    uniform uvec4 usual;
    uniform uint ring_ink;
    uniform mat3 rotation;
    uniform vec3 offset, haze;
    uniform float scale, value_scale, small_limit;
    flat out vec4 sphere, ink;
    flat out uint look;

    bool load(int index)
    {
        vec4 place = texelFetch(places, index);
        uvec4 detail = usual + uvec4(0, 0, index, 0);
        if (has_details)
            detail = texelFetch(details, index);
        if (ring_ink != 0u)
            detail.xyw = uvec3(detail.w == HIDDEN ? 0u : detail.x, ring_ink, HALO);
        look = detail.w;
        vec3 center = rotation * (place.xyz * scale + offset);
        float pixel = max(pixel_at(center), 0.0), radius = max(uintBitsToFloat(detail.x) * scale, 0.75 * pixel);
        sphere = vec4(center, look == HALO ? max(radius + 2.5 * pixel, 7.0 * pixel) : radius);
        vec4 given = bytes_of(detail.y);
        vec3 own = given.a > 0.0 ? given.rgb : mapped(place.w * value_scale);
        float distant = look >= OUTLINE ? 0.0 : haze.z * clamp((haze.x - center.z) * haze.y, 0.0, 1.0);
        own = mix(own, background, max(look == GHOST ? 0.6 : fade, distant));
        ink = is_picking ? bytes_of(detail.z) : vec4(own, 1.0);
        bool is_shown = is_picking ? look != OUTLINE && look != HALO : look != HIDDEN;
        vec2 limit = vec2(viewport.z / viewport.w, 1), slope = limit * perspective;
        vec2 reach = limit * w_of(center) + (sphere.w + 2.0 * pixel) * sqrt(1.0 + slope * slope);
        is_shown = is_shown && all(lessThan(abs(center.xy), reach));
        return is_shown && all(lessThan(abs(center), vec3(1e18))) && w_of(center - vec3(0, 0, radius)) > nearest;
    }

    bool is_small() { return w_of(sphere.xyz) > nearest && sphere.w <= small_limit * pixel_at(sphere.xyz); }
    const vec4 NOWHERE = vec4(2, 2, 2, 1);
);

// In 3D the rectangle's sides are where planes through the eye touch the sphere.
static const char EXACT_VERTEX[] = GLSL(
    void main()
    {
        int corner = gl_VertexID % 6;
        gl_Position = NOWHERE;
        if (!load(gl_VertexID / 6) || is_small())
            return;
        vec2 side = vec2(corner == 1 || corner > 3 ? 1 : -1, corner == 0 || corner == 1 || corner == 4 ? -1 : 1);
        vec2 limit = vec2(viewport.z / viewport.w, 1), c = sphere.xy;
        float r = sphere.w + (look >= OUTLINE ? 2.0 : 0.6) * max(pixel_at(sphere.xyz), 0.0);
        float w = w_of(sphere.xyz), deep = r * perspective, below = w * w - deep * deep;
        vec2 at = side * limit;
        if (w > 1.001 * deep)
            at = (c * w + side * r * sqrt(c * c * perspective * perspective + below)) / below;
        gl_Position = vec4(clamp(at / limit, -1.0, 1.0), 0, 1);
    }
);

// `miss` goes from the ray's nearest point to the center. It has no difference of large squares.
static const char EXACT_FRAGMENT[] = GLSL(
    flat in vec4 sphere, ink;
    flat in uint look;
    out vec4 color;
    void main()
    {
        vec2 at = (2.0 * (gl_FragCoord.xy - viewport.xy) - viewport.zw) / viewport.w;
        vec3 ray = normalize(vec3(at * perspective, -1)), to_center = sphere.xyz - vec3(at, 0);
        vec3 miss = to_center - dot(to_center, ray) * ray;
        float r = sphere.w, away = length(miss), rise = sqrt(max((r - away) * (r + away), 0.0));
        vec3 point = sphere.xyz - miss - rise * ray;
        float inside = (r - away) / max(pixel_at(sphere.xyz - miss), 1e-9);
        float cover = clamp(look == OUTLINE ? 1.2 - abs(inside) : look == HALO ? 1.6 - abs(inside) : inside + 0.5, 0.0, 1.0);
        if (cover <= (is_picking ? 0.5 : perspective > 0.0 && look < OUTLINE ? 0.2 : 0.0) || w_of(point) < nearest)
            discard;
        vec3 shade = ink.rgb;
        if (look < OUTLINE && perspective > 0.0)
            shade = lit(shade, (point - sphere.xyz) / r);
        else if (look < OUTLINE)
            shade = rimmed(shade, inside, r * viewport.w / 2.0);
        color = is_picking ? ink : vec4(shade, cover);
        if (look == OUTLINE)
            point = sphere.xyz + vec3(0, 0, r);
        gl_FragDepth = depth_of(max(w_of(point), nearest));
    }
);

// OpenGL may drop a point whose center is outside, so that is kept inside.
static const char SMALL_VERTEX[] = GLSL(
    uniform usamplerBuffer z_order;
    uniform int z_order_first, z_order_step;
    flat out vec3 spot;
    void main()
    {
        int index = gl_VertexID;
        if (z_order_step != 0)
            index = int(texelFetch(z_order, z_order_first + z_order_step * index).r);
        bool is_drawn = load(index) && is_small();
        float w = w_of(sphere.xyz);
        vec2 at = sphere.xy / w * vec2(viewport.w / viewport.z, 1);
        spot = vec3(viewport.xy + (at + 1.0) / 2.0 * viewport.zw, sphere.w / pixel_at(sphere.xyz));
        gl_Position = is_drawn ? vec4(clamp(at, -0.9999, 0.9999), 2.0 * depth_of(w) - 1.0, 1) : NOWHERE;
        gl_PointSize = is_drawn ? ceil(2.0 * spot.z + (perspective > 0.0 ? 0.0 : 1.0)) : 1.0;
    }
);

static const char SMALL_FRAGMENT[] = GLSL(
    flat in vec4 ink;
    flat in vec3 spot;
    out vec4 color;
    void main()
    {
        vec2 from_center = (gl_FragCoord.xy - spot.xy) / spot.z;
        float squared = dot(from_center, from_center);
        float inside = (1.0 - sqrt(squared)) * spot.z, cover = clamp(inside + 0.5, 0.0, 1.0);
        if (cover <= (is_picking || perspective > 0.0 ? 0.5 : 0.0))
            discard;
        if (is_picking)
            color = ink;
        else if (perspective > 0.0)
            color = vec4(lit(ink.rgb, vec3(from_center, sqrt(max(1.0 - squared, 0.0)))), 1);
        else
            color = vec4(rimmed(ink.rgb, inside, spot.z), cover);
    }
);
// clang-format on
