
# ---- With faces, all that is in the picture is an object, since gnuplot draws those in the order of their tags.
disc_shape = 0; sphere_shape = 1; line_shape = 2; face_shape = 3
first_tag = 1000
edge_width_among(count) = count < 400 ? 0.7 : 0.3

# A face is darker the more it turns from a light above the reader. (a, b, c) and (d, e, f) are two of its edges.
facing(nx, ny, nz) = abs(0.25 * nx + 0.8 * ny + 0.546 * nz) / (sqrt(nx * nx + ny * ny + nz * nz) + 1e-300)
shaded(color, a, b, c, d, e, f) = dimension == 2 ? color : \
    blend(color, 0, 0.4 * (1 - facing(b * f - c * e, c * d - a * f, a * e - b * d)))

# Each of these gives a command for eval. (u, v) is a center or a corner, and the other corners are relative to it.
circle_object(tag, u, v, r, inner, outer, width) = sprintf('set object %d circle at %.15g, %.15g size %g front ' . \
    'linewidth %g fillcolor rgb %d fillstyle solid border rgb %d', tag, u, v, r, width, inner, outer)
disc_object(tag, u, v, r, inner, outer) = circle_object(tag, u, v, r, inner, outer, 0.4)
sphere_object(tag, u, v, r) = circle_object(tag, u, v, r, 0xB4B4B4, 0x222222, 0.9)
line_object(tag, u, v, du, dv) = sprintf('set object %d polygon from %.15g, %.15g rto %g, %g to %.15g, %.15g front ' . \
    'linewidth 0.9 fillstyle empty border rgb ink', tag, u, v, du, dv, u, v)
face_object(tag, u, v, du, dv, eu, ev, color) = \
    sprintf('set object %d polygon from %.15g, %.15g to %.15g, %.15g to %.15g, %.15g to %.15g, %.15g front ' . \
            'linewidth edge_width fillcolor rgb %d fillstyle solid border rgb %d', \
            tag, u, v, u + du, v + dv, u + eu, v + ev, u, v, color, blend(color, 0xFFFFFF, 0.45))
no_objects(count) = sprintf('unset for [tag = %d:%d] object tag', first_tag + 1, first_tag + count)
